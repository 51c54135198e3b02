@import com.fasterxml.jackson.databind.JsonNode
@import dev.fermata.internal.text.EnumNames
@import dev.fermata.json.Json
@import dev.fermata.server.internal.web.display.StatusLabel
@import dev.fermata.server.internal.web.display.Tone
@import dev.fermata.server.internal.web.inbox.OutcomeTexts
@import dev.fermata.server.internal.web.inbox.RequestView
@import dev.fermata.server.internal.web.page.PageFrame
@param PageFrame frame
@param RequestView page
!{var request = page.suspension();}
!{var voting = page.voting();}
@template.layout(frame = frame, title = @`${request.title()}`, content = @`
  <div class="heading">
    <h1>${request.title()}</h1>
    @template.badge(frame = frame, status = StatusLabel.of(request.status()))
    <p>
      @if(request.initiator().isPresent())${frame.text("inbox.request.from", request.initiator().get())} · @endif@template.time(at = request.createdAt())
      @if(request.level() > 0) · ${frame.text("inbox.request.escalated")}@endif
      @if(voting.round() > 1) · ${frame.text("inbox.request.round", voting.round())}@endif
      @if(!page.isSignedIn()) · ${frame.text("inbox.request.for", page.reader().id())}@endif
      @if(page.isSignedIn() && frame.isAdmin()) · <a href="/console/executions/${request.executionId().toString()}">${frame.text("inbox.request.execution")}</a>@endif
    </p>
  </div>
  @if(page.isPending())
    <p class="banner busy">
      !{var due = @`<strong>${frame.text("inbox.request.due", @`@template.time(at = request.expiresAt(), as = "relative")`)}</strong>`;}
      ${frame.text("inbox.request.dueOn", due, @`@template.time(at = request.expiresAt())`)}
      ${frame.text((voting.isCorrection() ? "inbox.request.unlessCorrected." : "inbox.request.ifStillOpen.") + EnumNames.of(request.timeoutBehavior()))}
    </p>
    @if(voting.claimedBy().isPresent())
      <p class="banner warn">${frame.text("inbox.request.claimed", voting.claimedBy().get(), @`@template.time(at = voting.claimedUntil().get())`)}</p>
    @endif
    @if(page.allowed().exclusion().isPresent())<p class="banner warn">${frame.text("inbox.request.excluded", page.allowed().exclusion().get())}</p>@endif
  @elseif(frame.banner() == null || request.successorId().isPresent())
    <p class="banner ${Tone.of(request.status()).css()}">
      ${frame.text(OutcomeTexts.ending(request))}
      @if(page.isSignedIn() && request.successorId().isPresent())<a href="/requests/${request.successorId().get().toString()}">${frame.text("inbox.request.seeWhatFollowed")}</a>@endif
    </p>
  @endif
  <div class="columns">
    <div>
      @if(!request.payload().equals(Json.NULL))
        <section class="card">
          <h2>${frame.text("inbox.request.details")} @if(page.isEdited())<span class="badge warn">${frame.text("inbox.request.edited")}</span>@endif</h2>
          @template.value(frame = frame, value = request.payload().as(JsonNode.class))
          @if(page.isEdited())
            <details><summary>${frame.text("inbox.request.beforeChanges")}</summary>@template.value(frame = frame, value = request.originalPayload().as(JsonNode.class))</details>
          @endif
        </section>
      @else
        <section class="card"><h2>${frame.text("inbox.request.details")}</h2><p class="muted">${page.isErased() ? frame.text("inbox.request.erased") : frame.text("inbox.request.noPayload")}</p></section>
      @endif
      @if(page.mayVote() || page.mayResubmit() || page.mayOverride())
        @template.inbox.decision(frame = frame, page = page)
      @elseif(page.typed().text("comment").isPresent())
        <section class="card"><h2>${frame.text("inbox.request.unrecordedComment")}</h2><blockquote class="typed">${page.typed().typed("comment")}</blockquote></section>
      @endif
    </div>
    <div>
      @if(!voting.isCorrection())@template.inbox.votes(frame = frame, page = page)@endif
      @if(page.isSignedIn() && page.isPending())@template.inbox.moreActions(frame = frame, page = page)@endif
      <section class="card">
        <h2>${frame.text("inbox.request.history")}</h2>
        @template.timeline(frame = frame, events = page.timeline())
        @template.pager(frame = frame, list = page.history())
      </section>
    </div>
  </div>
`)
