@import dev.fermata.server.internal.web.page.PageFrame
@import dev.fermata.version.WorkflowVersion
@import java.util.List
@param PageFrame frame
@param List<WorkflowVersion> page
@template.console.layout(frame = frame, title = frame.text("console.workflows.workflows"), content = @`
  <h1>${frame.text("console.workflows.workflows")}</h1>
  <section class="card">
    @if(page.isEmpty())
      @template.empty(title = frame.text("console.workflows.noWorkflows"), text = frame.text("console.workflows.emptyHint"))
    @else
      @template.console.versionTable(frame = frame, versions = page)
    @endif
  </section>
`)
