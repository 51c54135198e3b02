@import dev.fermata.internal.text.EnumNames
@import dev.fermata.server.internal.web.mail.LinkPages
@import dev.fermata.server.internal.web.page.PageFrame
@import dev.fermata.suspension.SuspensionStatus
@param PageFrame frame
@param LinkPages.Receipt page
!{var decision = page.decision();}
@template.layout(frame = frame, title = page.title(), narrow = true, content = @`
  <section class="card">
    <h1>You ${EnumNames.of(decision.verdict())} this request</h1>
    <p><strong>${page.title()}</strong></p>
    <p class="muted">
      As ${decision.actor().orElseThrow()}${decision.onBehalfOf().map(voter -> " for " + voter).orElse("")}, on @template.time(at = decision.at()).
      @if(page.isVoid())Your vote no longer counts.@elseif(page.status() == SuspensionStatus.PENDING)It waits for more votes.@endif
    </p>
    @if(decision.comment().isPresent())<blockquote class="typed">${decision.comment().get()}</blockquote>@endif
    <p><a href="/inbox">Go to the inbox</a></p>
  </section>
`)
