@import dev.fermata.internal.store.MailStore
@import java.util.List
@param List<MailStore.Failed> mail
<table>
  <thead><tr><th>Mail</th><th>Status</th><th>Written</th></tr></thead>
  <tbody>
  @for(var failed : mail)
    <tr>
      <td><a href="/requests/${failed.suspensionId().toString()}">To ${failed.recipient()}</a><small>${failed.error()}</small></td>
      <td><span class="badge ${failed.dropped() ? "bad" : "warn"}">${failed.dropped() ? "Dropped" : "Retrying"}</span></td>
      <td>@template.time(at = failed.createdAt())</td>
    </tr>
  @endfor
  </tbody>
</table>
