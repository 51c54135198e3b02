@import dev.fermata.internal.text.Text
@import dev.fermata.queue.MessageStatus
@import dev.fermata.queue.TrackedMessage
@import dev.fermata.server.internal.web.display.StatusLabel
@import dev.fermata.server.internal.web.page.PageFrame
@import java.util.List
@param PageFrame frame
@param List<TrackedMessage> messages
<table>
  <thead><tr><th>${frame.text("console.messageTable.message")}</th><th>${frame.text("console.messageTable.status")}</th><th>${frame.text("console.messageTable.queue")}</th><th>${frame.text("console.messageTable.received")}</th><th><span class="unseen">${frame.text("console.messageTable.action")}</span></th></tr></thead>
  <tbody>
  @for(var message : messages)
    <tr>
      <td><a href="/console/messages/${message.id().toString()}">${message.messageId()}</a><small>${Text.truncate(message.error().orElse(""), 160)}</small></td>
      <td>@template.badge(frame = frame, status = StatusLabel.of(message.status()))</td>
      <td>${message.source()}</td>
      <td>@template.time(at = message.receivedAt())</td>
      <td>@if(message.status() == MessageStatus.PARKED)@template.action(frame = frame, path = "/console/messages/" + message.id() + "/replay", label = frame.text("console.messageTable.replay"))@endif</td>
    </tr>
  @endfor
  </tbody>
</table>
