@import dev.fermata.server.internal.web.console.BatchPages
@import dev.fermata.server.internal.web.display.StatusLabel
@import dev.fermata.server.internal.web.page.PageFrame
@import java.util.List
@param PageFrame frame
@param List<BatchPages.WorkflowBatches> page
@template.console.layout(frame = frame, title = frame.text("console.batches.batches"), content = @`
  <h1>${frame.text("console.batches.batches")}</h1>
  <nav class="sub" aria-label="${frame.text("console.batches.status")}">
    @template.tab(href = frame.firstPageWith("status", ""), label = frame.text("console.batches.all"), current = frame.query().typed("status").isEmpty())
    @for(var status : BatchPages.STATUS_TABS)
      @template.tab(href = frame.firstPageWith("status", status.value()), label = frame.text(status.label()), current = frame.query().typed("status").equals(status.value()))
    @endfor
  </nav>
  @if(page.isEmpty())
    <section class="card">@template.empty(title = frame.text("console.batches.noBatches"), text = frame.text("console.batches.emptyHint"))</section>
  @endif
  @for(var batches : page)
    <section class="card">
      <h2>${batches.workflow()}</h2>
      <table>
        <thead><tr><th>${frame.text("console.batches.batch")}</th><th>${frame.text("console.batches.progress")}</th><th>${frame.text("console.batches.status")}</th><th>${frame.text("console.batches.started")}</th></tr></thead>
        <tbody>
        @for(var batch : batches.executions().items())
          <tr>
            <td><a href="/console/executions/${batch.id().toString()}">${batch.key().orElse(batch.id().toString())}</a></td>
            <td>@if(batch.progress().isPresent())@template.console.progress(frame = frame, progress = batch.progress().get())@else<span class="muted">${frame.text("console.batches.noItems")}</span>@endif</td>
            <td>@template.badge(frame = frame, status = StatusLabel.of(batch.status()))</td>
            <td>@template.time(at = batch.createdAt())</td>
          </tr>
        @endfor
        </tbody>
      </table>
      @if(frame.query().text("workflow").isPresent())
        @template.pager(frame = frame, list = batches.executions())
      @elseif(batches.executions().next().isPresent())
        <div class="pager"><a class="button" href="${frame.firstPageWith("workflow", batches.workflow())}">${frame.text("console.batches.seeAll")}</a></div>
      @endif
    </section>
  @endfor
`)
