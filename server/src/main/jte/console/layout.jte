@import dev.fermata.server.internal.web.page.PageFrame
@import gg.jte.Content
@param PageFrame frame
@param Content title
@param Content content
@param Content filters = null
@template.layout(frame = frame, title = title, content = @`
  <nav class="sub" aria-label="${frame.text("console.layout.console")}">
    @template.tab(href = "/console", label = frame.text("console.layout.overview"), current = frame.path().equals("/console"))
    @template.tab(href = "/console/executions", label = frame.text("console.layout.executions"), current = frame.path().startsWith("/console/executions"))
    @template.tab(href = "/console/batches", label = frame.text("console.layout.batches"), current = frame.path().startsWith("/console/batches"))
    @template.tab(href = "/console/schedules", label = frame.text("console.layout.schedules"), current = frame.path().startsWith("/console/schedules"))
    @template.tab(href = "/console/messages", label = frame.text("console.layout.messages"), current = frame.path().startsWith("/console/messages"))
    @template.tab(href = "/console/workflows", label = frame.text("console.layout.workflows"), current = frame.path().startsWith("/console/workflows"))
  </nav>
  @if(filters != null)
    <h1>${title}</h1>
    <form class="filters" role="search">${filters}<button>${frame.text("console.layout.filter")}</button></form>
  @endif
  @template.live(frame = frame, content = content)
`)
