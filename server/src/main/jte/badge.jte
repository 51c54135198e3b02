@import dev.fermata.server.internal.web.page.Show
@import dev.fermata.server.internal.web.shown.Tone
@param Enum<?> status
<span class="badge ${Tone.of(status).css()}">${Show.label(status)}</span>
