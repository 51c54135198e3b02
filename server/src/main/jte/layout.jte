@import dev.fermata.Tenant
@import dev.fermata.server.internal.web.page.Assets
@import dev.fermata.server.internal.web.page.PageFrame
@import gg.jte.Content
@param PageFrame frame
@param String title
@param Content content
@param boolean narrow = false
<!DOCTYPE html>
<html lang="en">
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
<a class="skip" href="#main">Skip to the content</a>
<header class="top">
  <a class="brand" href="/inbox"><img src="${Assets.url("icon.svg")}" alt="" width="26" height="26">Fermata</a>
  @if(frame.caller() != null)
    <nav aria-label="Main">
      @template.tab(href = "/inbox", label = "Inbox", current = frame.path().startsWith("/inbox"))
      @template.tab(href = "/requests", label = "Requests", current = frame.path().startsWith("/requests"))
      @template.tab(href = "/substitutions", label = "Substitutes", current = frame.path().startsWith("/substitutions"))
      @if(frame.isAdmin())
        @template.tab(href = "/console", label = "Console", current = frame.path().startsWith("/console"))
      @endif
    </nav>
    <form class="who" method="post" action="/sign-out">
      @template.csrf(frame = frame)
      <span>${frame.caller().actor().id()}@if(!frame.caller().tenant().equals(Tenant.DEFAULT)) · ${frame.caller().tenant()}@endif</span>
      <button class="quiet">Sign out</button>
    </form>
  @endif
</header>
<main id="main" class="${narrow ? "narrow" : "wide"}">
  <p id="offline" class="banner warn" role="status" hidden>This page cannot update for now, and may be out of date.</p>
  @if(frame.notice() != null)
    <p id="notice" class="banner ${frame.notice().isProblem() ? "bad" : "good"}" role="${frame.notice().isProblem() ? "alert" : "status"}">${frame.notice().text()}</p>
  @endif
  ${content}
</main>
</body>
</html>
