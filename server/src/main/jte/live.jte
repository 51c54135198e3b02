@import dev.fermata.server.internal.web.page.PageFrame
@import gg.jte.Content
@param PageFrame frame
@param Content content
<div id="live" hx-get="${frame.with("", "")}" hx-trigger="every 3s" hx-select="#live" hx-swap="outerHTML">
  ${content}
</div>
