@import dev.fermata.server.internal.web.page.Frame
@param Frame frame
@param String page
@template.layout(frame = frame, title = "Inbox", content = @`
  <h1>Inbox</h1>
`)
