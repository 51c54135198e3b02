@import dev.fermata.page.Page
@import dev.fermata.queue.MessageStatus
@import dev.fermata.queue.TrackedMessage
@import dev.fermata.server.internal.web.display.StatusLabel
@import dev.fermata.server.internal.web.page.PageFrame
@import java.util.stream.Stream
@param PageFrame frame
@param Page<TrackedMessage> page
@template.console.layout(frame = frame, title = frame.text("console.messages.messages"), filters = @`
  <label class="grow">${frame.text("console.messages.exactMessageId")} <input type="search" name="messageId" value="${frame.query().typed("messageId")}"></label>
  <label>${frame.text("console.messages.queue")} <input name="source" value="${frame.query().typed("source")}"></label>
  @template.choice(frame = frame, name = "status", label = frame.text("console.messages.status"), options = Stream.of(MessageStatus.values()).map(StatusLabel::of).toList())
`, content = @`
  <section class="card">
    @if(page.items().isEmpty())
      @template.empty(title = frame.text("console.messages.noMessages"), text = frame.text("console.messages.emptyHint"))
    @else
      @template.console.messageTable(frame = frame, messages = page.items())
    @endif
  </section>
  @template.pager(frame = frame, list = page)
`)
