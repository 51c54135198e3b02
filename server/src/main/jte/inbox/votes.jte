@import com.fasterxml.jackson.databind.JsonNode
@import dev.fermata.server.internal.web.display.Labels
@import dev.fermata.server.internal.web.display.StatusLabel
@import dev.fermata.server.internal.web.inbox.RequestView
@import dev.fermata.server.internal.web.page.PageFrame
@param PageFrame frame
@param RequestView page
!{var voting = page.voting();}
!{var votes = voting.votes().isEmpty() && !page.isPending() ? page.suspension().decisions() : voting.votes();}
<section class="card">
  <h2>${frame.text("inbox.votes.votes")}</h2>
  <dl class="fields" hidden="${page.isErased()}">
    <dt>${frame.text("inbox.votes.asked")}</dt><dd>${frame.text(Labels.people(page.suspension().ask().get()))}</dd>
    <dt>${frame.text("inbox.votes.needs")}</dt><dd>${frame.text(Labels.quorum(voting.quorum()))}</dd>
    @for(var delegation : page.delegates().entrySet())
      <dt>${frame.text("inbox.votes.delegate")}</dt><dd>${frame.text("inbox.votes.for", delegation.getValue(), delegation.getKey())}</dd>
    @endfor
    @if(!page.removedUsers().isEmpty())<dt>${frame.text("inbox.votes.removed")}</dt><dd>${String.join(", ", page.removedUsers())}</dd>@endif
  </dl>
  @if(voting.approvalsNeeded() > 1 && page.isPending())
    !{var given = voting.approvalsNeeded() - voting.approvalsMissing();}
    <div><progress value="${given}" max="${voting.approvalsNeeded()}" aria-label="${frame.text("inbox.votes.approvals")}"></progress><small>${frame.text("inbox.votes.progress", given, voting.approvalsNeeded())}</small></div>
  @endif
  @if(!votes.isEmpty())
    <ul class="items votes">
      @for(var vote : votes)
        <li>
          @template.badge(frame = frame, status = StatusLabel.of(vote.verdict()))
          @if(vote.actor().isEmpty())
            ${frame.text("inbox.votes.atDeadline")}
          @elseif(vote.onBehalfOf().isPresent())
            ${frame.text("inbox.votes.for", vote.actor().get(), vote.onBehalfOf().get())}
          @else
            ${vote.actor().get()}
          @endif
          @if(vote.answers().isPresent())@template.value(frame = frame, value = vote.answers().get().as(JsonNode.class))@endif
        </li>
      @endfor
    </ul>
  @endif
</section>
