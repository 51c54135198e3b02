@import dev.fermata.server.internal.web.console.BatchPages
@import dev.fermata.server.internal.web.page.PageFrame
@import dev.fermata.server.internal.web.page.Format
@import java.util.List
@param PageFrame frame
@param List<BatchPages.Runs> page
@template.console.layout(frame = frame, title = "Batches", content = @`
  <h1>Batches</h1>
  <nav class="sub" aria-label="Status">
    @for(var status : new String[] {"", "waiting", "stalled", "failed", "completed"})
      @template.tab(href = frame.firstPageWith("status", status), label = status.isEmpty() ? "All" : Format.label(status), current = frame.query().typed("status").equals(status))
    @endfor
  </nav>
  @if(page.isEmpty())
    <section class="card">@template.empty(title = "No batches", text = "Runs over many items appear here, with their progress.")</section>
  @endif
  @for(var runs : page)
    <section class="card">
      <h2>${runs.workflow()}</h2>
      <table>
        <thead><tr><th>Batch</th><th>Progress</th><th>Status</th><th>Started</th></tr></thead>
        <tbody>
        @for(var batch : runs.executions().items())
          <tr>
            <td><a href="/console/executions/${batch.id().toString()}">${batch.key().orElse(batch.id().toString())}</a></td>
            <td>@if(batch.progress().isPresent())@template.console.progress(progress = batch.progress().get())@else<span class="muted">No items</span>@endif</td>
            <td>@template.badge(status = batch.status())</td>
            <td>@template.time(at = batch.createdAt())</td>
          </tr>
        @endfor
        </tbody>
      </table>
      @if(frame.query().text("workflow").isPresent())
        @template.pager(frame = frame, list = runs.executions())
      @elseif(runs.executions().next().isPresent())
        <div class="pager"><a class="button" href="${frame.firstPageWith("workflow", runs.workflow())}">See all</a></div>
      @endif
    </section>
  @endfor
`)
