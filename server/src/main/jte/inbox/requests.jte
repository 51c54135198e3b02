@import dev.fermata.page.Page
@import dev.fermata.server.internal.web.page.PageFrame
@import dev.fermata.server.internal.web.page.Format
@import dev.fermata.suspension.Suspension
@param PageFrame frame
@param Page<Suspension> page
@template.layout(frame = frame, title = "Requests", content = @`
  <div class="heading">
    <h1>Requests</h1>
    <p>${frame.isAdmin() ? "Everyone's requests." : "Those that you made, were asked about or voted on."}</p>
  </div>
  @template.live(frame = frame, content = @`
    <section class="card">
      <nav class="sub" aria-label="Status">
        @for(var status : new String[] {"pending", "approved", "rejected", "returned", "expired", "cancelled"})
          @template.tab(href = "/requests?status=" + status, label = Format.label(status), current = frame.query().text("status").orElse("pending").equals(status))
        @endfor
      </nav>
      @if(page.items().isEmpty())
        @template.empty(title = "No requests", text = "None has this status.")
      @else
        @template.inbox.table(requests = page.items())
      @endif
    </section>
    @template.pager(frame = frame, list = page)
  `)
`)
