@import dev.fermata.internal.store.OutboxStore.Failing
@import dev.fermata.server.internal.web.page.Show
@import java.util.List
@param List<Failing> subscriptions
<table>
  <thead><tr><th>Subscription</th><th class="brief">Held up</th></tr></thead>
  <tbody>
  @for(var failing : subscriptions)
    <tr>
      <td><strong>${failing.subscription()}</strong><small>${failing.error()}</small></td>
      <td data-label="Held up" class="brief">${failing.executions() < Failing.MOST_COUNTED ? "" : "At least "}${Show.count(failing.executions(), "execution")}</td>
    </tr>
  @endfor
  </tbody>
</table>
