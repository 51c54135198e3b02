@import dev.fermata.server.internal.web.page.PageFrame
@import gg.jte.Content
@param PageFrame frame
@param String path
@param Content label
@param String style = null
<form method="post" action="${path}">@template.csrf(frame = frame)<button class="${style}">${label}</button></form>
