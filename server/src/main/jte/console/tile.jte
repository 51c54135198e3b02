@import dev.fermata.server.internal.web.console.OverviewPages
@import gg.jte.Content
@param Content label
@param String href
@param OverviewPages.Excerpt<?> excerpt
<a class="card ${excerpt.items().isEmpty() ? "plain" : "bad"}" href="${href}"><strong>${excerpt.count()}</strong>${label}</a>
