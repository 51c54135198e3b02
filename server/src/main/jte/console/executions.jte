@import dev.fermata.execution.ExecutionStatus
@import dev.fermata.server.internal.web.console.ExecutionPages
@import dev.fermata.server.internal.web.display.StatusLabel
@import dev.fermata.server.internal.web.page.PageFrame
@import java.util.stream.Stream
@param PageFrame frame
@param ExecutionPages.Listing page
@template.console.layout(frame = frame, title = frame.text("console.executions.executions"), filters = @`
  <label class="grow">${frame.text("console.executions.exactKey")} <input type="search" name="key" value="${frame.query().typed("key")}"></label>
  <label>${frame.text("console.executions.workflow")} <input name="workflow" list="workflows" value="${frame.query().typed("workflow")}"></label>
  <datalist id="workflows">@for(var workflow : page.workflows())<option value="${workflow}"></option>@endfor</datalist>
  @template.choice(frame = frame, name = "status", label = frame.text("console.executions.status"), options = Stream.of(ExecutionStatus.values()).map(StatusLabel::of).toList())
`, content = @`
  <section class="card">
    @if(page.executions().items().isEmpty())
      @template.empty(title = frame.text("console.executions.noExecutions"), text = frame.text("console.executions.emptyHint"))
    @else
      @template.console.executionTable(frame = frame, executions = page.executions().items())
    @endif
  </section>
  @template.pager(frame = frame, list = page.executions())
`)
