@import dev.fermata.server.internal.web.page.Frame
@param Frame frame
<input type="hidden" name="csrf" value="${frame.csrf()}">
