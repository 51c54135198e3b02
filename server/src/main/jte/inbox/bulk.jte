@import dev.fermata.server.internal.web.inbox.InboxPages
@import dev.fermata.server.internal.web.page.PageFrame
@import java.util.List
@param PageFrame frame
@param List<InboxPages.BulkOutcome> page
@template.layout(frame = frame, title = frame.text("inbox.bulk.decisions"), content = @`
  <h1>${frame.text("inbox.bulk.heading")}</h1>
  <section class="card">
    <table>
      <thead><tr><th>${frame.text("inbox.bulk.request")}</th><th>${frame.text("inbox.bulk.yourDecision")}</th></tr></thead>
      <tbody>
      @for(var result : page)
        <tr>
          <td><a href="/requests/${result.id().toString()}">${result.title()}</a><small>${frame.text(result.explanation())}</small></td>
          <td><span class="badge ${result.accepted() ? "good" : "bad"}">${result.accepted() ? frame.text("inbox.bulk.recorded") : frame.text("inbox.bulk.notRecorded")}</span></td>
        </tr>
      @endfor
      </tbody>
    </table>
  </section>
  <a class="button" href="/inbox">${frame.text("inbox.bulk.backToInbox")}</a>
`)
