@import dev.fermata.server.internal.web.inbox.RequestView
@import dev.fermata.server.internal.web.page.PageFrame
@param PageFrame frame
@param RequestView page
!{var standing = page.standing();}
<form class="card stack" method="post" action="${page.action()}">
  @template.csrf(frame = frame)
  <input type="hidden" name="digest" value="${page.suspension().payloadDigest()}">
  <input type="hidden" name="zone">
  <%-- Keeps Enter in a field from approving. --%>
  <button hidden disabled></button>
  @if(standing.corrects())
    <h2>Correct and resubmit</h2>
    @if(page.lastReturn().isPresent())
      <div>${page.lastReturn().get().headline()}<blockquote class="typed">${page.lastReturn().get().quote()}</blockquote></div>
    @endif
    @for(var control : page.edits())
      @template.inbox.control(control = control, typed = page.typedEdits(), error = page.errors().get(control.name()))
    @endfor
    @template.inbox.textarea(name = "comment", label = "Comment (optional)", typed = page.typed())
    <div class="actions"><button class="primary" name="resubmit" value="true">Resubmit</button></div>
  @else
    <h2>${standing.votes() ? "Your decision" : "Override as an admin"}</h2>
    @if(!standing.votes())
      <input type="hidden" name="override" value="true">
      <p class="muted">This settles the request in place of the voters, and is recorded as an override.</p>
    @endif
    @for(var control : page.answers())
      @template.inbox.control(control = control, typed = page.typed(), error = page.errors().get(control.name()))
    @endfor
    @if(!page.edits().isEmpty())
      <details open="${page.hasTypedEdits()}">
        <summary>Approve with changes…</summary>
        <div class="stack">
          @for(var control : page.edits())
            @template.inbox.control(control = control, typed = page.typedEdits(), error = page.errors().get(control.name()))
          @endfor
          @if(!page.voting().votes().isEmpty())<p class="muted">A change voids the votes so far.</p>@endif
        </div>
      </details>
    @endif
    @if(standing.standsIn())
      <label>On behalf of (if you stand in for several) <input name="onBehalfOf" value="${page.typed().typed("onBehalfOf")}"></label>
    @endif
    @template.inbox.textarea(name = "comment", label = page.commentLabel(), typed = page.typed())
    @if(standing.votes() && page.mayOverride() && page.voting().approvalsNeeded() > 1)
      <label><input type="checkbox" name="override" value="true" checked="${page.typed().has("override")}"> Override the other voters, as an admin</label>
    @endif
    <div class="actions">
      <button class="primary" name="verdict" value="approved">Approve</button>
      <button class="danger" name="verdict" value="rejected">Reject</button>
      @if(page.voting().isReturnable())<button name="verdict" value="returned">Return for correction</button>@endif
    </div>
  @endif
</form>
