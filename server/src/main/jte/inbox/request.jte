@import com.fasterxml.jackson.databind.JsonNode
@import dev.fermata.execution.Execution
@import dev.fermata.json.Json
@import dev.fermata.server.internal.web.inbox.OutcomeTexts
@import dev.fermata.server.internal.web.inbox.RequestView
@import dev.fermata.server.internal.web.page.PageFrame
@import dev.fermata.server.internal.web.shown.Phrases
@import dev.fermata.server.internal.web.shown.Tone
@param PageFrame frame
@param RequestView page
!{var request = page.suspension();}
!{var voting = page.voting();}
!{var standing = page.standing();}
@template.layout(frame = frame, title = request.title(), content = @`
  <div class="heading">
    <h1>${request.title()}</h1>
    @template.badge(status = request.status())
    <p>
      ${request.initiator().map(who -> "From " + who + " · ").orElse("")}@template.time(at = request.createdAt())
      @if(request.level() > 0) · Escalated@endif
      @if(voting.round() > 1) · Round ${voting.round()}@endif
      @if(!page.complete()) · For ${page.reader().id()}@endif
      @if(page.complete() && frame.isAdmin()) · <a href="/console/executions/${request.executionId().toString()}">Execution</a>@endif
    </p>
  </div>
  @if(page.isPending())
    <p class="banner busy">
      <strong>Due @template.time(at = request.expiresAt(), as = "relative")</strong>, on @template.time(at = request.expiresAt()).
      ${voting.isCorrection() ? "Unless it is corrected by then" : "If it is still open then"}, ${Phrases.onTimeout(request.timeoutBehavior())}.
    </p>
    @if(voting.claimedBy().isPresent())
      <p class="banner warn">${voting.claimedBy().get()} has claimed it until @template.time(at = voting.claimedUntil().get()).</p>
    @endif
    @if(standing.excluded())<p class="banner warn">The rules of this approval exclude you from deciding it. ${standing.exclusion()}</p>@endif
  @elseif(frame.notice() == null || request.successorId().isPresent())
    <p class="banner ${Tone.of(request.status()).css()}">
      ${OutcomeTexts.ending(request)}
      @if(page.complete() && request.successorId().isPresent())<a href="/requests/${request.successorId().get().toString()}">See what followed</a>@endif
    </p>
  @endif
  <div class="columns">
    <div>
      @if(!request.payload().equals(Json.NULL))
        <section class="card">
          <h2>Details @if(page.isEdited())<span class="badge warn">Edited</span>@endif</h2>
          @template.value(value = request.payload().as(JsonNode.class))
          @if(page.isEdited())
            <details><summary>Before the changes</summary>@template.value(value = request.originalPayload().as(JsonNode.class))</details>
          @endif
        </section>
      @else
        <section class="card"><h2>Details</h2><p class="muted">${page.isErased() ? "The personal data of this request was erased. People appear under aliases." : "This request has only its title."}</p></section>
      @endif
      @if(standing.votes() || standing.corrects() || page.mayOverride())
        @template.inbox.decision(frame = frame, page = page)
      @elseif(page.typed().text("comment").isPresent())
        <section class="card"><h2>Your comment, which was not recorded</h2><blockquote class="typed">${page.typed().typed("comment")}</blockquote></section>
      @endif
    </div>
    <div>
      @if(!voting.isCorrection())@template.inbox.votes(page = page)@endif
      @if(page.complete() && page.isPending())@template.inbox.more(frame = frame, page = page)@endif
      <section class="card">
        <h2>History</h2>
        @template.timeline(events = page.timeline())
        @template.pager(frame = frame, list = page.history())
      </section>
    </div>
  </div>
`)
