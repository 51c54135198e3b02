@import dev.fermata.server.internal.web.shown.Phrases
@import dev.fermata.suspension.Suspension
@import dev.fermata.suspension.SuspensionStatus
@import java.util.List
@param List<Suspension> requests
@param boolean selectable = false
<table>
  <thead>
  <tr>
    @if(selectable)<th class="tick"><input type="checkbox" data-select-all aria-label="Tick all"></th>@endif
    <th>Request</th><th>From</th><th>Status</th><th>Deadline</th>
  </tr>
  </thead>
  <tbody>
  @for(var request : requests)
    !{var voting = request.voting().get();}
    !{var id = request.id().toString();}
    !{var pending = request.status() == SuspensionStatus.PENDING;}
    <tr>
      @if(selectable)
        <td class="tick">
          @if(!voting.isCorrection())
            <input type="checkbox" name="request" value="${id}" aria-label="Tick ${request.title()}">
            <input type="hidden" name="digest-${id}" value="${request.payloadDigest()}">
          @endif
        </td>
      @endif
      <td><a href="/requests/${id}">${request.title()}</a><small>${Phrases.glimpse(request.payload())}</small></td>
      <td data-label="From" class="brief">${request.initiator().orElse(request.workflow())}</td>
      <td class="brief">
        @if(!pending)
          @template.badge(status = request.status())
        @elseif(voting.isCorrection())
          <span class="badge warn">To correct</span>
        @else
          <span class="badge busy">${voting.approvalsNeeded() > 1 ? (voting.approvalsNeeded() - voting.approvalsMissing()) + " of " + voting.approvalsNeeded() + " approvals" : "Open"}</span>
          @if(request.level() > 0)<span class="badge warn">Escalated</span>@endif
          @if(voting.claimedBy().isPresent())<span class="badge plain">Claimed</span>@endif
          @if(!request.payload().equals(request.originalPayload()))<span class="badge warn">Edited</span>@endif
        @endif
      </td>
      <td data-label="Due">@template.time(at = request.expiresAt(), as = pending ? "relative" : "absolute")</td>
    </tr>
  @endfor
  </tbody>
</table>
