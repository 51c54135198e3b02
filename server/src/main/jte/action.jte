@import dev.fermata.server.internal.web.page.PageFrame
@param PageFrame frame
@param String path
@param String label
@param String style = null
<form method="post" action="${path}">@template.csrf(frame = frame)<button class="${style}">${label}</button></form>
