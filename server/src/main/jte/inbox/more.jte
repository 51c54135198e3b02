@import dev.fermata.server.internal.web.inbox.RequestView
@import dev.fermata.server.internal.web.page.PageFrame
@param PageFrame frame
@param RequestView page
!{var typed = page.typed();}
<section class="card folds">
  <h2>More actions</h2>
  @if(page.mayRelease() || (page.standing().votes() && page.voting().claimedBy().isEmpty()))
    <div class="actions">
      @template.action(frame = frame, path = page.action() + (page.mayRelease() ? "/release" : "/claim"), label = page.mayRelease() ? "Release the claim" : "Claim")
      @if(!page.mayRelease())<small>Keeps others from voting for an hour.</small>@endif
    </div>
  @endif
  <details open="${typed.has("remark")}">
    <summary>Comment without deciding…</summary>
    <form class="stack" method="post" action="${page.action()}/comment">
      @template.csrf(frame = frame)
      @template.inbox.textarea(name = "remark", label = "Your comment", typed = typed)
      <div class="actions"><button>Add the comment</button></div>
    </form>
  </details>
  @if(page.standing().asked())
    <details open="${typed.has("delegate")}">
      <summary>Delegate…</summary>
      <form class="stack" method="post" action="${page.action()}/delegate">
        @template.csrf(frame = frame)
        <label>Delegate to <input name="delegate" required placeholder="User name" autocapitalize="none" value="${typed.typed("delegate")}"></label>
        @template.inbox.textarea(name = "note", label = "Note (optional)", typed = typed)
        <div class="actions"><button>Delegate</button></div>
      </form>
    </details>
  @endif
  @if(page.mayAdminister())
    <details open="${typed.has("change")}">
      <summary>Change the voters…</summary>
      <form class="stack" method="post" action="${page.action()}/voters">
        @template.csrf(frame = frame)
        <label>What to do
          <select name="change">
            <option value="replace">Ask these instead</option>
            <option value="add" selected="${typed.typed("change").equals("add")}">Ask these as well</option>
            <option value="remove" selected="${typed.typed("change").equals("remove")}">Stop asking these</option>
          </select>
        </label>
        <label>Users, with commas between <input name="users" autocapitalize="none" value="${typed.typed("users")}"></label>
        <label>Groups, with commas between <input name="groups" autocapitalize="none" value="${typed.typed("groups")}"></label>
        <label>Reason <input name="votersReason" required value="${typed.typed("votersReason")}"></label>
        <div class="actions"><button>Change the voters</button></div>
      </form>
    </details>
    <details open="${typed.has("deadline")}">
      <summary>Reschedule…</summary>
      <form class="stack" method="post" action="${page.action()}/deadline">
        @template.csrf(frame = frame)
        <input type="hidden" name="zone">
        <label>New deadline (<span data-zone>UTC</span>) <input type="datetime-local" name="deadline" required value="${typed.typed("deadline")}"></label>
        <label>Reason <input name="deadlineReason" required value="${typed.typed("deadlineReason")}"></label>
        <div class="actions"><button>Reschedule</button></div>
      </form>
    </details>
  @endif
</section>
