@import dev.fermata.execution.ExecutionStatus
@import dev.fermata.server.internal.web.console.ExecutionPages
@import dev.fermata.server.internal.web.page.PageFrame
@param PageFrame frame
@param ExecutionPages.Listing page
@template.console.layout(frame = frame, title = "Executions", filters = @`
  <label class="grow">Exact key <input type="search" name="key" value="${frame.query().typed("key")}"></label>
  <label>Workflow <input name="workflow" list="workflows" value="${frame.query().typed("workflow")}"></label>
  <datalist id="workflows">@for(var workflow : page.workflows())<option value="${workflow}"></option>@endfor</datalist>
  @template.choice(frame = frame, name = "status", label = "Status", options = ExecutionStatus.values())
`, content = @`
  <section class="card">
    @if(page.executions().items().isEmpty())
      @template.empty(title = "No executions", text = "Those that fit the filters appear here, newest first.")
    @else
      @template.console.executionTable(executions = page.executions().items())
    @endif
  </section>
  @template.pager(frame = frame, list = page.executions())
`)
