@import dev.fermata.execution.Progress
@import dev.fermata.server.internal.web.page.PageFrame
@param PageFrame frame
@param Progress progress
!{long ended = (long) progress.completed() + progress.failed() + progress.cancelled();}
!{long total = ended + progress.left() + progress.running() + progress.suspended() + progress.stalled();}
<progress value="${ended}" max="${Math.max(total, 1)}" aria-label="${frame.text("console.progress.description")}"></progress>
<small>
  ${frame.text("console.progress.completed", progress.completed(), total)}
  @if(progress.running() > 0) · ${frame.text("console.progress.running", progress.running())}@endif
  @if(progress.suspended() > 0) · ${frame.text("console.progress.suspended", progress.suspended())}@endif
  @if(progress.cancelled() > 0) · ${frame.text("console.progress.cancelled", progress.cancelled())}@endif
  @if(progress.stalled() > 0) · <span class="danger">${frame.text("console.progress.stalled", progress.stalled())}</span>@endif
  @if(progress.failed() > 0) · <span class="danger">${frame.text("console.progress.failed", progress.failed())}</span>@endif
</small>
