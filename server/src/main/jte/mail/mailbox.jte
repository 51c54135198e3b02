@import dev.fermata.server.internal.mail.InMemoryMailbox
@import dev.fermata.server.internal.web.page.PageFrame
@param PageFrame frame
@param InMemoryMailbox page
!{var all = page.newestFirst();}
@template.layout(frame = frame, title = frame.text("page.mailbox.mailbox"), narrow = true, content = @`
  <div class="heading">
    <h1>${frame.text("page.mailbox.mailbox")}</h1>
    <p class="muted">${frame.text("page.mailbox.intro")}</p>
  </div>
  @if(all.isEmpty())
    <section class="card empty"><strong>${frame.text("page.mailbox.noMailYet")}</strong> ${frame.text("page.mailbox.emptyHint")}</section>
  @endif
  @for(var kept : all)
    !{var mail = kept.content();}
    <article class="card">
      <p><small>${frame.text("page.mailbox.to", kept.address())} · @template.time(at = kept.at())</small></p>
      <h2>${mail.subject()}</h2>
      <p>${String.join(" ", mail.sentences())}</p>
      @for(var remark : mail.remarks())
        <small>${remark.heading()}</small>
        <blockquote>${remark.text()}</blockquote>
      @endfor
      <p><a class="button" href="${mail.link()}">${mail.action()}</a></p>
      <p><small>${mail.footer()}</small></p>
    </article>
  @endfor
`)
