@import dev.fermata.queue.MessageStatus
@import dev.fermata.internal.text.Text
@import dev.fermata.queue.TrackedMessage
@import dev.fermata.server.internal.web.page.PageFrame
@import java.util.List
@param PageFrame frame
@param List<TrackedMessage> messages
<table>
  <thead><tr><th>Message</th><th>Status</th><th>Queue</th><th>Received</th><th><span class="unseen">Action</span></th></tr></thead>
  <tbody>
  @for(var message : messages)
    <tr>
      <td><a href="/console/messages/${message.id().toString()}">${message.messageId()}</a><small>${Text.fit(message.error().orElse(""), 160)}</small></td>
      <td>@template.badge(status = message.status())</td>
      <td>${message.source()}</td>
      <td>@template.time(at = message.receivedAt())</td>
      <td>@if(message.status() == MessageStatus.PARKED)@template.action(frame = frame, path = "/console/messages/" + message.id() + "/replay", label = "Replay")@endif</td>
    </tr>
  @endfor
  </tbody>
</table>
