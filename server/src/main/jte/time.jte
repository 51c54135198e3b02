@import dev.fermata.server.internal.web.page.Format
@import java.time.Instant
@param Instant at
@param String as = "absolute"
<time datetime="${at.toString()}" data-as="${as}">${Format.utc(at)}</time>