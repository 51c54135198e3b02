@import dev.fermata.internal.addon.shared.FailedMail
@import dev.fermata.server.internal.web.page.PageFrame
@import java.util.List
@param PageFrame frame
@param List<FailedMail> mail
<table>
  <thead><tr><th>${frame.text("console.mailTable.mail")}</th><th>${frame.text("console.mailTable.status")}</th><th>${frame.text("console.mailTable.written")}</th></tr></thead>
  <tbody>
  @for(var failed : mail)
    <tr>
      <td><a href="/requests/${failed.suspensionId().toString()}">${frame.text("console.mailTable.to", failed.recipient())}</a><small>${failed.error()}</small></td>
      <td><span class="badge ${failed.dropped() ? "bad" : "warn"}">${failed.dropped() ? frame.text("console.mailTable.dropped") : frame.text("console.mailTable.retrying")}</span></td>
      <td>@template.time(at = failed.createdAt())</td>
    </tr>
  @endfor
  </tbody>
</table>
