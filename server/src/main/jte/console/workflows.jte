@import dev.fermata.server.internal.web.page.PageFrame
@import dev.fermata.version.WorkflowVersion
@import java.util.List
@param PageFrame frame
@param List<WorkflowVersion> page
@template.console.layout(frame = frame, title = "Workflows", content = @`
  <h1>Workflows</h1>
  <section class="card">
    @if(page.isEmpty())
      @template.empty(title = "No workflows", text = "A version appears here once an engine has registered it.")
    @else
      @template.console.versionTable(versions = page)
    @endif
  </section>
`)
