@import dev.fermata.server.internal.web.page.PageFrame
@param PageFrame frame
<input type="hidden" name="csrf" value="${frame.csrf()}">
