@import dev.fermata.server.internal.web.page.Format
@import dev.fermata.server.internal.web.shown.Tone
@param Enum<?> status
<span class="badge ${Tone.of(status).css()}">${Format.label(status)}</span>
