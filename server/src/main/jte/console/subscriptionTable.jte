@import dev.fermata.internal.store.OutboxStore.FailingSubscription
@import dev.fermata.server.internal.web.page.Format
@import java.util.List
@param List<FailingSubscription> subscriptions
<table>
  <thead><tr><th>Subscription</th><th class="brief">Held up</th></tr></thead>
  <tbody>
  @for(var failing : subscriptions)
    <tr>
      <td><strong>${failing.subscription()}</strong><small>${failing.error()}</small></td>
      <td data-label="Held up" class="brief">${failing.executions() < FailingSubscription.MOST_COUNTED ? "" : "At least "}${Format.count(failing.executions(), "execution")}</td>
    </tr>
  @endfor
  </tbody>
</table>
