@import dev.fermata.execution.Execution
@import dev.fermata.server.internal.web.page.Frame
@import java.util.List
@param Frame frame
@param List<Execution> page
@template.console.layout(frame = frame, title = "Batches", content = @`
  <h1>Batches</h1>
  <section class="card">
    @if(page.isEmpty())
      @template.empty(title = "No batches", text = "The latest runs over many items appear here, with their progress.")
    @else
      <table>
        <thead><tr><th>Batch</th><th>Progress</th><th>Status</th><th>Started</th></tr></thead>
        <tbody>
        @for(var batch : page)
          <tr>
            <td><a href="/console/executions/${batch.id().toString()}">${batch.key().orElse(batch.id().toString())}</a><small>${batch.workflow()}</small></td>
            <td>@template.console.progress(progress = batch.progress().get())</td>
            <td>@template.badge(status = batch.status())</td>
            <td>@template.time(at = batch.createdAt())</td>
          </tr>
        @endfor
        </tbody>
      </table>
    @endif
  </section>
`)
