@import dev.fermata.internal.addon.shared.FailingSubscription
@import dev.fermata.server.internal.web.page.PageFrame
@import java.util.List
@param PageFrame frame
@param List<FailingSubscription> subscriptions
<table>
  <thead><tr><th>${frame.text("console.subscriptionTable.subscription")}</th><th class="brief">${frame.text("console.subscriptionTable.heldUp")}</th></tr></thead>
  <tbody>
  @for(var failing : subscriptions)
    <tr>
      <td><strong>${failing.subscription()}</strong><small>${failing.error()}</small></td>
      <td data-label="${frame.text("console.subscriptionTable.heldUp")}" class="brief">${failing.executions() < FailingSubscription.MOST_COUNTED ? frame.text("console.subscriptionTable.executions", failing.executions()) : frame.text("console.subscriptionTable.atLeast", failing.executions())}</td>
    </tr>
  @endfor
  </tbody>
</table>
