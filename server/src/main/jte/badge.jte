@import dev.fermata.server.internal.web.display.StatusLabel
@import dev.fermata.server.internal.web.display.Tone
@import dev.fermata.server.internal.web.page.PageFrame
@param PageFrame frame
@param StatusLabel status
<span class="badge ${Tone.of(status.status()).css()}">${frame.text(status.label())}</span>
