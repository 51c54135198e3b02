@import dev.fermata.server.internal.web.inbox.InboxPages
@import dev.fermata.server.internal.web.page.PageFrame
@import java.util.List
@param PageFrame frame
@param List<InboxPages.BulkOutcome> page
@template.layout(frame = frame, title = "Decisions", content = @`
  <h1>Not every decision was recorded</h1>
  <section class="card">
    <table>
      <thead><tr><th>Request</th><th>Your decision</th></tr></thead>
      <tbody>
      @for(var result : page)
        <tr>
          <td><a href="/requests/${result.id().toString()}">${result.title()}</a><small>${result.text()}</small></td>
          <td><span class="badge ${result.accepted() ? "good" : "bad"}">${result.accepted() ? "Recorded" : "Not recorded"}</span></td>
        </tr>
      @endfor
      </tbody>
    </table>
  </section>
  <a class="button" href="/inbox">Back to the inbox</a>
`)
