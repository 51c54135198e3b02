@import dev.fermata.server.internal.web.page.Show
@import java.time.Instant
@param Instant at
@param String as = "absolute"
<time datetime="${at.toString()}" data-as="${as}">${Show.utc(at)}</time>