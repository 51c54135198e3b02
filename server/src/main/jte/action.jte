@import dev.fermata.server.internal.web.page.Frame
@param Frame frame
@param String path
@param String label
@param String style = null
<form method="post" action="${path}">@template.csrf(frame = frame)<button class="${style}">${label}</button></form>
