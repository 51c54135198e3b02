@import dev.fermata.server.internal.web.inbox.RequestView
@import dev.fermata.server.internal.web.page.PageFrame
@param PageFrame frame
@param RequestView page
!{var typed = page.typed();}
<section class="card folds">
  <h2>${frame.text("inbox.moreActions.moreActions")}</h2>
  @if(page.mayRelease() || (page.mayVote() && page.voting().claimedBy().isEmpty()))
    <div class="actions">
      @template.action(frame = frame, path = page.formPath() + (page.mayRelease() ? "/release" : "/claim"), label = page.mayRelease() ? frame.text("inbox.moreActions.release") : frame.text("inbox.moreActions.claim"))
      @if(!page.mayRelease())<small>${frame.text("inbox.moreActions.claimHint")}</small>@endif
    </div>
  @endif
  <details open="${typed.has("remark")}">
    <summary>${frame.text("inbox.moreActions.commentWithoutDecidingSummary")}</summary>
    <form class="stack" method="post" action="${page.formPath()}/comment">
      @template.csrf(frame = frame)
      @template.inbox.textarea(name = "remark", label = frame.text("inbox.moreActions.yourComment"), typed = typed)
      <div class="actions"><button>${frame.text("inbox.moreActions.addComment")}</button></div>
    </form>
  </details>
  @if(page.hasOwnVote())
    <details open="${typed.has("delegate")}">
      <summary>${frame.text("inbox.moreActions.delegateSummary")}</summary>
      <form class="stack" method="post" action="${page.formPath()}/delegate">
        @template.csrf(frame = frame)
        <label>${frame.text("inbox.moreActions.delegateTo")} <input name="delegate" required placeholder="${frame.text("inbox.moreActions.userName")}" autocapitalize="none" value="${typed.typed("delegate")}"></label>
        @template.inbox.textarea(name = "note", label = frame.text("inbox.moreActions.noteOptional"), typed = typed)
        <div class="actions"><button>${frame.text("inbox.moreActions.delegate")}</button></div>
      </form>
    </details>
  @endif
  @if(page.mayAdminister())
    <details open="${typed.has("change")}">
      <summary>${frame.text("inbox.moreActions.changeVotersSummary")}</summary>
      <form class="stack" method="post" action="${page.formPath()}/voters">
        @template.csrf(frame = frame)
        <label>${frame.text("inbox.moreActions.whatToDo")}
          <select name="change">
            <option value="replace">${frame.text("inbox.moreActions.askTheseInstead")}</option>
            <option value="add" selected="${typed.typed("change").equals("add")}">${frame.text("inbox.moreActions.askTheseAsWell")}</option>
            <option value="remove" selected="${typed.typed("change").equals("remove")}">${frame.text("inbox.moreActions.stopAskingThese")}</option>
          </select>
        </label>
        <label>${frame.text("inbox.moreActions.users")} <input name="users" autocapitalize="none" value="${typed.typed("users")}"></label>
        <label>${frame.text("inbox.moreActions.groups")} <input name="groups" autocapitalize="none" value="${typed.typed("groups")}"></label>
        <label>${frame.text("inbox.moreActions.reason")} <input name="votersReason" required value="${typed.typed("votersReason")}"></label>
        <div class="actions"><button>${frame.text("inbox.moreActions.changeVoters")}</button></div>
      </form>
    </details>
    <details open="${typed.has("deadline")}">
      <summary>${frame.text("inbox.moreActions.rescheduleSummary")}</summary>
      <form class="stack" method="post" action="${page.formPath()}/deadline">
        @template.csrf(frame = frame)
        <input type="hidden" name="zone">
        <label>${frame.text("inbox.moreActions.newDeadlineInZone", @`<span data-zone>UTC</span>`)} <input type="datetime-local" name="deadline" required value="${typed.typed("deadline")}"></label>
        <label>${frame.text("inbox.moreActions.reason")} <input name="deadlineReason" required value="${typed.typed("deadlineReason")}"></label>
        <div class="actions"><button>${frame.text("inbox.moreActions.reschedule")}</button></div>
      </form>
    </details>
  @endif
</section>
