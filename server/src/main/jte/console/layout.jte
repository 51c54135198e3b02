@import dev.fermata.server.internal.web.page.PageFrame
@import dev.fermata.server.internal.web.page.Format
@import gg.jte.Content
@param PageFrame frame
@param String title
@param Content content
@param Content filters = null
@template.layout(frame = frame, title = title, content = @`
  <nav class="sub" aria-label="Console">
    @template.tab(href = "/console", label = "Overview", current = frame.path().equals("/console"))
    @for(var part : new String[] {"executions", "batches", "schedules", "messages", "workflows"})
      @template.tab(href = "/console/" + part, label = Format.label(part), current = frame.path().startsWith("/console/" + part))
    @endfor
  </nav>
  @if(filters != null)
    <h1>${title}</h1>
    <form class="filters" role="search">${filters}<button>Filter</button></form>
  @endif
  @template.live(frame = frame, content = content)
`)
