@import com.fasterxml.jackson.databind.JsonNode
@import dev.fermata.server.internal.web.inbox.RequestView
@import dev.fermata.server.internal.web.page.Format
@import dev.fermata.server.internal.web.shown.Phrases
@import dev.fermata.server.internal.web.shown.Tone
@param RequestView page
!{var voting = page.voting();}
!{var votes = voting.votes().isEmpty() && !page.isPending() ? page.suspension().decisions() : voting.votes();}
<section class="card">
  <h2>Votes</h2>
  <dl class="fields" hidden="${page.isErased()}">
    <dt>Asked</dt><dd>${Phrases.people(page.suspension().ask().get())}</dd>
    <dt>Needs</dt><dd>${voting.quorum().toString()}</dd>
    @for(var delegation : page.delegates().entrySet())
      <dt>Delegate</dt><dd>${delegation.getValue()} for ${delegation.getKey()}</dd>
    @endfor
    @if(!page.removedUsers().isEmpty())<dt>Removed</dt><dd>${String.join(", ", page.removedUsers())}</dd>@endif
  </dl>
  @if(voting.approvalsNeeded() > 1 && page.isPending())
    !{var given = voting.approvalsNeeded() - voting.approvalsMissing();}
    <div><progress value="${given}" max="${voting.approvalsNeeded()}" aria-label="Approvals"></progress><small>${given} of ${voting.approvalsNeeded()} approvals</small></div>
  @endif
  @if(!votes.isEmpty())
    <ul class="items votes">
      @for(var vote : votes)
        <li>
          <span class="badge ${Tone.of(vote.verdict()).css()}">${Format.label(vote.verdict())}</span>
          ${vote.actor().orElse("At the deadline")}${vote.onBehalfOf().map(voter -> " for " + voter).orElse("")}
          @if(vote.answers().isPresent())@template.value(value = vote.answers().get().as(JsonNode.class))@endif
        </li>
      @endfor
    </ul>
  @endif
</section>
