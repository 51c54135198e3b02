// Pages work without this script. It puts times into the reader's zone and keeps open pages up to date.
"use strict";

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
// The page's language, in the reader's regional variant if they have one.
const {lang, dataset: {defaultLocale}} = document.documentElement;
const language = navigator.languages.find(tag => new RegExp(`^${lang}(-[A-Z]{2})?$`).test(tag)) ?? defaultLocale;
const formats = {
  absolute: new Intl.DateTimeFormat(language, {dateStyle: "medium", timeStyle: "short"}),
  exact: new Intl.DateTimeFormat(language, {dateStyle: "medium", timeStyle: "medium"}),
  full: new Intl.DateTimeFormat(language, {dateStyle: "full", timeStyle: "long"}),
  relative: {
    words: new Intl.RelativeTimeFormat(language),
    format(time) {
      const seconds = (time - Date.now()) / 1000;
      const [unit, size] = [["day", 86400], ["hour", 3600], ["minute", 60]]
        .find(([, size]) => Math.abs(seconds) >= 1.5 * size) ?? ["second", 1];
      return this.words.format(Math.round(seconds / size), unit);
    },
  },
};

const all = selector => [...document.querySelectorAll(selector)];

function localise() {
  for (const element of all("time[data-as]")) {
    const time = new Date(element.dateTime);
    const text = formats[element.dataset.as].format(time);
    if (element.textContent !== text) element.textContent = text;
    element.title = formats.full.format(time);
  }
  all("input[name=zone]").forEach(input => input.value = zone);
  all("[data-zone]").forEach(element => element.textContent = zone);
}

// An update must not take away what someone has chosen, typed or selected.
function isInUse(region) {
  const selection = getSelection();
  return region.querySelector("input:checked, details[open] form")
    || (region.contains(document.activeElement) && document.activeElement.matches("input, textarea, select"))
    || (!selection.isCollapsed && region.contains(selection.anchorNode));
}

// Returns a function that puts the focus, open details and scroll positions back after an update.
function rememberView() {
  const controls = () => all("#live :is(a, button, summary, [tabindex])");
  const identity = control => control.getAttribute("href") ?? control.form?.action ?? control.textContent;
  const focused = controls().includes(document.activeElement) ? identity(document.activeElement) : null;
  const folds = all("#live details").map(fold => fold.open);
  const scrolls = all("#live .scroll").map(box => [box.scrollLeft, box.scrollTop]);
  return () => {
    all("#live details").forEach((fold, i) => fold.open = folds[i] ?? fold.open);
    all("#live .scroll").forEach((box, i) => box.scrollTo(...scrolls[i] ?? [0, 0]));
    controls().find(control => identity(control) === focused)?.focus({preventScroll: true});
  };
}

let lastUpdate;
let restoreView;

document.addEventListener("htmx:beforeRequest", event => {
  if (document.hidden) event.preventDefault();
});
document.addEventListener("htmx:beforeSwap", ({detail}) => {
  if (detail.serverResponse === lastUpdate || isInUse(detail.target)) detail.shouldSwap = false;
  if (detail.shouldSwap) {
    lastUpdate = detail.serverResponse;
    restoreView = rememberView();
  }
});
document.addEventListener("htmx:afterSwap", () => {
  localise();
  restoreView();
});
document.addEventListener("htmx:afterRequest", ({detail}) => {
  document.getElementById("offline").hidden = detail.successful === true;
});
document.addEventListener("change", ({target}) => {
  if (target.matches("[data-select-all]")) all("input[name=request]").forEach(box => box.checked = target.checked);
});

localise();
setInterval(localise, 5000);
// A wide graph opens scrolled to the current node.
all(".graph .current").slice(0, 1).forEach(node => {
  const box = node.closest(".scroll");
  box.scrollLeft = node.getBoundingClientRect().left - box.getBoundingClientRect().left - box.clientWidth / 4;
});
