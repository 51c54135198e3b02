@import dev.fermata.server.internal.web.inbox.RequestView
@import dev.fermata.server.internal.web.page.PageFrame
@param PageFrame frame
@param RequestView page
<form class="card stack" method="post" action="${page.formPath()}">
  @template.csrf(frame = frame)
  <input type="hidden" name="digest" value="${page.suspension().payloadDigest()}">
  <input type="hidden" name="zone">
  <%-- Keeps Enter in a field from approving. --%>
  <button hidden disabled></button>
  @if(page.mayResubmit())
    <h2>${frame.text("inbox.decision.correctAndResubmit")}</h2>
    @if(page.lastReturn().isPresent())
      <div>${frame.text(page.lastReturn().get().headline())}<blockquote class="typed">${page.lastReturn().get().quote()}</blockquote></div>
    @endif
    @for(var control : page.edits())
      @template.inbox.control(frame = frame, control = control, typed = page.typedEdits(), error = page.errors().get(control.name()))
    @endfor
    @template.inbox.textarea(name = "comment", label = frame.text("inbox.comment.optional"), typed = page.typed())
    <div class="actions"><button class="primary" name="resubmit" value="true">${frame.text("inbox.decision.resubmit")}</button></div>
  @else
    <h2>${page.mayVote() ? frame.text("inbox.decision.title") : frame.text("inbox.decision.overrideTitle")}</h2>
    @if(!page.mayVote())
      <input type="hidden" name="override" value="true">
      <p class="muted">${frame.text("inbox.decision.overrideHint")}</p>
    @endif
    @for(var control : page.answers())
      @template.inbox.control(frame = frame, control = control, typed = page.typed(), error = page.errors().get(control.name()))
    @endfor
    @if(!page.edits().isEmpty())
      <details open="${page.hasTypedEdits()}">
        <summary>${frame.text("inbox.decision.approveWithChangesSummary")}</summary>
        <div class="stack">
          @for(var control : page.edits())
            @template.inbox.control(frame = frame, control = control, typed = page.typedEdits(), error = page.errors().get(control.name()))
          @endfor
          @if(!page.voting().votes().isEmpty())<p class="muted">${frame.text("inbox.decision.editHint")}</p>@endif
        </div>
      </details>
    @endif
    @if(page.mayVoteForOther())
      <label>${frame.text("inbox.decision.onBehalfOf")} <input name="onBehalfOf" value="${page.typed().typed("onBehalfOf")}"></label>
    @endif
    @template.inbox.textarea(name = "comment", label = frame.text(page.commentLabel()), typed = page.typed())
    @if(page.mayVote() && page.mayOverride() && page.voting().approvalsNeeded() > 1)
      <label><input type="checkbox" name="override" value="true" checked="${page.typed().has("override")}"> ${frame.text("inbox.decision.override")}</label>
    @endif
    <div class="actions">
      <button class="primary" name="verdict" value="approved">${frame.text("inbox.decision.approve")}</button>
      <button class="danger" name="verdict" value="rejected">${frame.text("inbox.decision.reject")}</button>
      @if(page.voting().isReturnable())<button name="verdict" value="returned">${frame.text("inbox.decision.returnForCorrection")}</button>@endif
    </div>
  @endif
</form>
