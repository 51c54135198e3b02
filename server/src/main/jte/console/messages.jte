@import dev.fermata.page.Page
@import dev.fermata.queue.MessageStatus
@import dev.fermata.queue.TrackedMessage
@import dev.fermata.server.internal.web.page.PageFrame
@param PageFrame frame
@param Page<TrackedMessage> page
@template.console.layout(frame = frame, title = "Messages", filters = @`
  <label class="grow">Exact message id <input type="search" name="messageId" value="${frame.query().typed("messageId")}"></label>
  <label>Queue <input name="source" value="${frame.query().typed("source")}"></label>
  @template.choice(frame = frame, name = "status", label = "Status", options = MessageStatus.values())
`, content = @`
  <section class="card">
    @if(page.items().isEmpty())
      @template.empty(title = "No messages", text = "What comes from queues and fits the filters appears here, newest first.")
    @else
      @template.console.messageTable(frame = frame, messages = page.items())
    @endif
  </section>
  @template.pager(frame = frame, list = page)
`)
