@import dev.fermata.Tenant
@import dev.fermata.server.internal.web.page.Assets
@import dev.fermata.server.internal.web.page.PageFrame
@import gg.jte.Content
@param PageFrame frame
@param Content title
@param Content content
@param boolean narrow = false
<!DOCTYPE html>
<html lang="${frame.text("page.language")}" data-default-locale="${frame.text("page.defaultLocale")}">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <meta name="robots" content="noindex">
  <meta name="htmx-config" content='{"includeIndicatorStyles":false,"allowEval":false,"allowScriptTags":false,"historyEnabled":false,"attributesToSettle":[],"timeout":20000}'>
  <title>${title} · Fermata</title>
  <link rel="icon" href="${Assets.url("icon.svg")}">
  <link rel="stylesheet" href="${Assets.url("fermata.css")}">
  <script defer src="${Assets.url("htmx.js")}"></script>
  <script defer src="${Assets.url("fermata.js")}"></script>
</head>
<body>
<a class="skip" href="#main">${frame.text("page.layout.skipLink")}</a>
<header class="top">
  <a class="brand" href="/inbox"><img src="${Assets.url("icon.svg")}" alt="" width="26" height="26">Fermata</a>
  @if(frame.caller() != null)
    <nav aria-label="${frame.text("page.layout.main")}">
      @template.tab(href = "/inbox", label = frame.text("page.layout.inbox"), current = frame.path().startsWith("/inbox"))
      @template.tab(href = "/requests", label = frame.text("page.layout.requests"), current = frame.path().startsWith("/requests"))
      @template.tab(href = "/substitutions", label = frame.text("page.layout.substitutes"), current = frame.path().startsWith("/substitutions"))
      @if(frame.isAdmin())
        @template.tab(href = "/console", label = frame.text("page.layout.console"), current = frame.path().startsWith("/console"))
      @endif
    </nav>
    <form class="who" method="post" action="/sign-out">
      @template.csrf(frame = frame)
      <span>${frame.caller().actor().id()}@if(!frame.caller().tenant().equals(Tenant.DEFAULT)) · ${frame.caller().tenant()}@endif</span>
      <button class="quiet">${frame.text("page.layout.signOut")}</button>
    </form>
  @endif
</header>
<main id="main" class="${narrow ? "narrow" : "wide"}">
  <p id="offline" class="banner warn" role="status" hidden>${frame.text("page.layout.offline")}</p>
  @if(frame.banner() != null)
    <p id="notice" class="banner ${frame.banner().isProblem() ? "bad" : "good"}" role="${frame.banner().isProblem() ? "alert" : "status"}">${frame.text(frame.banner().text())}</p>
  @endif
  ${content}
</main>
</body>
</html>
