@import dev.fermata.page.Page
@import dev.fermata.server.internal.web.inbox.InboxPages
@import dev.fermata.server.internal.web.page.PageFrame
@import dev.fermata.suspension.Suspension
@param PageFrame frame
@param Page<Suspension> page
@template.layout(frame = frame, title = frame.text("inbox.requests.requests"), content = @`
  <div class="heading">
    <h1>${frame.text("inbox.requests.requests")}</h1>
    <p>${frame.isAdmin() ? frame.text("inbox.requests.all") : frame.text("inbox.requests.own")}</p>
  </div>
  @template.live(frame = frame, content = @`
    <section class="card">
      <nav class="sub" aria-label="${frame.text("inbox.requests.status")}">
        @for(var status : InboxPages.STATUS_TABS)
          @template.tab(href = "/requests?status=" + status.value(), label = frame.text(status.label()), current = frame.query().text("status").orElse("pending").equals(status.value()))
        @endfor
      </nav>
      @if(page.items().isEmpty())
        @template.empty(title = frame.text("inbox.requests.noRequests"), text = frame.text("inbox.requests.emptyHint"))
      @else
        @template.inbox.table(frame = frame, requests = page.items())
      @endif
    </section>
    @template.pager(frame = frame, list = page)
  `)
`)
