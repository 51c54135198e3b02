@import dev.fermata.internal.text.EnumNames
@import dev.fermata.server.internal.web.mail.LinkPages
@import dev.fermata.server.internal.web.page.PageFrame
@import dev.fermata.suspension.SuspensionStatus
@param PageFrame frame
@param LinkPages.Receipt page
!{var decision = page.decision();}
!{var actor = decision.actor().orElseThrow();}
!{var at = @`@template.time(at = decision.at())`;}
@template.layout(frame = frame, title = @`${page.title()}`, narrow = true, content = @`
  <section class="card">
    <h1>${frame.text("page.receipt.title." + EnumNames.of(decision.verdict()))}</h1>
    <p><strong>${page.title()}</strong></p>
    <p class="muted">
      ${decision.onBehalfOf().isPresent() ? frame.text("page.receipt.asSubstitute", actor, decision.onBehalfOf().get(), at) : frame.text("page.receipt.as", actor, at)}
      @if(page.isVoid())${frame.text("page.receipt.voided")}@elseif(page.status() == SuspensionStatus.PENDING)${frame.text("page.receipt.moreVotes")}@endif
    </p>
    @if(decision.comment().isPresent())<blockquote class="typed">${decision.comment().get()}</blockquote>@endif
    <p><a href="/inbox">${frame.text("page.goToInbox")}</a></p>
  </section>
`)
