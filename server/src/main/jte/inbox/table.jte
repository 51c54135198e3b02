@import dev.fermata.server.internal.web.display.Payloads
@import dev.fermata.server.internal.web.display.StatusLabel
@import dev.fermata.server.internal.web.page.PageFrame
@import dev.fermata.suspension.Suspension
@import dev.fermata.suspension.SuspensionStatus
@import java.util.List
@param PageFrame frame
@param List<Suspension> requests
@param boolean selectable = false
<table>
  <thead>
  <tr>
    @if(selectable)<th class="tick"><input type="checkbox" data-select-all aria-label="${frame.text("inbox.table.tickAll")}"></th>@endif
    <th>${frame.text("inbox.table.request")}</th><th>${frame.text("inbox.table.from")}</th><th>${frame.text("inbox.table.status")}</th><th>${frame.text("inbox.table.deadline")}</th>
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
            <input type="checkbox" name="request" value="${id}" aria-label="${frame.text("inbox.table.tick", request.title())}">
            <input type="hidden" name="digest-${id}" value="${request.payloadDigest()}">
          @endif
        </td>
      @endif
      <td><a href="/requests/${id}">${request.title()}</a><small>${Payloads.summary(request.payload())}</small></td>
      <td data-label="${frame.text("inbox.table.from")}" class="brief">${request.initiator().orElse(request.workflow())}</td>
      <td class="brief">
        @if(!pending)
          @template.badge(frame = frame, status = StatusLabel.of(request.status()))
        @elseif(voting.isCorrection())
          <span class="badge warn">${frame.text("inbox.table.toCorrect")}</span>
        @else
          <span class="badge busy">${voting.approvalsNeeded() > 1 ? frame.text("inbox.votes.progress", voting.approvalsNeeded() - voting.approvalsMissing(), voting.approvalsNeeded()) : frame.text("inbox.table.open")}</span>
          @if(request.level() > 0)<span class="badge warn">${frame.text("inbox.table.escalated")}</span>@endif
          @if(voting.claimedBy().isPresent())<span class="badge plain">${frame.text("inbox.table.claimed")}</span>@endif
          @if(!request.payload().equals(request.originalPayload()))<span class="badge warn">${frame.text("inbox.table.edited")}</span>@endif
        @endif
      </td>
      <td data-label="${frame.text("inbox.table.due")}">@template.time(at = request.expiresAt(), as = pending ? "relative" : "absolute")</td>
    </tr>
  @endfor
  </tbody>
</table>
