@import dev.fermata.server.internal.web.console.OverviewPages
@param String label
@param String href
@param OverviewPages.Few<?> few
<a class="card ${few.items().isEmpty() ? "plain" : "bad"}" href="${href}"><strong>${few.count()}</strong>${label}</a>
