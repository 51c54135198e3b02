@import dev.fermata.server.internal.mail.InMemoryMailbox
@import dev.fermata.server.internal.web.page.PageFrame
@param PageFrame frame
@param InMemoryMailbox page
!{var all = page.newestFirst();}
@template.layout(frame = frame, title = "Mailbox", narrow = true, content = @`
  <div class="heading">
    <h1>Mailbox</h1>
    <p class="muted">The demo sends nothing. This is the mail that its users would have got since it started, newest first.</p>
  </div>
  @if(all.isEmpty())
    <section class="card empty"><strong>No mail yet</strong> Start a request, and reload this page.</section>
  @endif
  @for(var kept : all)
    !{var mail = kept.content();}
    <article class="card">
      <p><small>To ${kept.address()} · @template.time(at = kept.at())</small></p>
      <h2>${mail.subject()}</h2>
      <p>${String.join(" ", mail.sentences())}</p>
      @for(var remark : mail.remarks())
        <small>${remark.author()} wrote:</small>
        <blockquote>${remark.text()}</blockquote>
      @endfor
      <p><a class="button" href="${mail.link()}">${mail.action()}</a></p>
      <p><small>${mail.footer()}</small></p>
    </article>
  @endfor
`)
