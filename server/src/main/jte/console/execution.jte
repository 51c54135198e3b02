@import com.fasterxml.jackson.databind.JsonNode
@import dev.fermata.execution.ExecutionStatus
@import dev.fermata.internal.text.Limits
@import dev.fermata.internal.text.EnumNames
@import dev.fermata.internal.execution.transition.FailureCodes
@import dev.fermata.server.internal.web.console.ExecutionPages
@import dev.fermata.server.internal.web.page.PageFrame
@import dev.fermata.server.internal.web.page.Format
@import dev.fermata.suspension.SuspensionStatus
@param PageFrame frame
@param ExecutionPages.Detail page
!{var execution = page.execution();}
!{var path = "/console/executions/" + execution.id();}
!{var erased = execution.erasedAt().isPresent();}
!{var stuck = execution.error().filter(error -> error.code().equals(FailureCodes.STEP_STUCK)).isPresent();}
!{var title = execution.key().orElse(execution.workflow());}
@template.console.layout(frame = frame, title = title, content = @`
  <div class="heading">
    <h1>${title}</h1>
    @template.badge(status = execution.status())
    @if(erased)<span class="badge plain">Erased</span>@endif
    <p>${execution.workflow()} v${execution.version()} · <code>${execution.id().toString()}</code></p>
    <div class="actions">
      @if(execution.status() == ExecutionStatus.STALLED && !stuck)
        @template.action(frame = frame, path = path + "/retry", label = "Retry", style = "primary")
      @endif
      @if(!erased && execution.status() != ExecutionStatus.CANCELLED && execution.progress().filter(items -> items.failed() + items.stalled() > 0).isPresent())
        @template.action(frame = frame, path = path + "/retry-failed-items", label = "Retry failed items")
      @endif
    </div>
  </div>
  @if(execution.error().isPresent())
    <p class="banner bad"><strong>${execution.error().get().code()}:</strong> <span class="typed">${execution.error().get().message()}</span></p>
  @endif
  @if(execution.unwindingTo().isPresent())
    <p class="banner warn">It will end as ${EnumNames.of(execution.unwindingTo().get())}, once its children and its running step have stopped and its steps are undone.</p>
  @endif
  <div class="columns">
    <div>
      @if(page.picture() != null)
        <section class="card">
          <h2>Path</h2>
          <div class="scroll" tabindex="0">@template.console.graph(drawing = page.picture().drawing(), trail = page.picture().trail())</div>
        </section>
      @endif
      <section class="card">
        <h2>State</h2>
        @if(erased)
          <p class="muted">Its personal data was erased on @template.time(at = execution.erasedAt().get()). The timeline keeps what happened, with aliases for people.</p>
        @else
          @template.value(value = execution.state().as(JsonNode.class))
          <details><summary>As JSON</summary><pre>${execution.state().toString()}</pre></details>
        @endif
      </section>
    </div>
    <div>
      <section class="card">
        <dl class="fields">
          <dt>Node</dt><dd>${execution.node()}</dd>
          @if(execution.outcome().isPresent())<dt>Outcome</dt><dd>${execution.outcome().get()}</dd>@endif
          <dt>Started</dt><dd>@template.time(at = execution.createdAt())${execution.initiator().map(who -> " by " + who).orElse("")}</dd>
          @if(execution.endedAt().isPresent())<dt>Ended</dt><dd>@template.time(at = execution.endedAt().get())</dd>@endif
          @if(execution.parentId().isPresent())<dt>Part of</dt><dd><a href="/console/executions/${execution.parentId().get().toString()}">Its parent</a></dd>@endif
          @if(page.suspension() != null && page.suspension().ask().isPresent())
            <dt>Request</dt><dd><a href="/requests/${page.suspension().id().toString()}">${page.suspension().title()}</a></dd>
          @endif
          @if(page.suspension() != null && page.suspension().status() == SuspensionStatus.PENDING)
            <dt>Deadline</dt><dd>@template.time(at = page.suspension().expiresAt())</dd>
          @endif
          @if(execution.progress().isPresent())<dt>Children</dt><dd>@template.console.progress(progress = execution.progress().get())</dd>@endif
        </dl>
        @if(execution.stalledUndoKey().isPresent())
          <div class="folds">
            <details>
              <summary>Skip this undo…</summary>
              <form class="stack" method="post" action="${path}/skip-undo">
                @template.csrf(frame = frame)
                <input type="hidden" name="undoKey" value="${execution.stalledUndoKey().get()}">
                <p>What the step “${execution.node()}” did stays in effect, unless you take it back by hand. Its idempotency key was <code>${execution.stalledUndoKey().get()}</code>.</p>
                <label>Reason <input name="reason" required maxlength="${Limits.COMMENT_CHARACTERS}"></label>
                <div class="actions"><button class="danger">Skip the undo</button></div>
              </form>
            </details>
          </div>
        @elseif(!execution.status().hasEnded() && execution.unwindingTo().isEmpty())
          <div class="folds">
            <details>
              <summary>Cancel…</summary>
              <form class="stack" method="post" action="${path}/cancel">
                @template.csrf(frame = frame)
                <label>Reason <input name="reason" maxlength="${Limits.COMMENT_CHARACTERS}"></label>
                <div class="actions"><button class="danger">Cancel the execution</button></div>
              </form>
            </details>
          </div>
        @elseif(execution.status().hasEnded() && !erased)
          <div class="folds">
            <details>
              <summary>Erase personal data…</summary>
              <form class="stack" method="post" action="${path}/erase">
                @template.csrf(frame = frame)
                <p>This erases the state, key, names, payloads and comments of this execution and of all below it. Times, verdicts and outcomes stay.</p>
                <label><input type="checkbox" required> I know that this cannot be undone</label>
                <div class="actions"><button class="danger">Erase for good</button></div>
              </form>
            </details>
          </div>
        @endif
      </section>
      <section class="card">
        <h2>Timeline</h2>
        @template.timeline(events = page.history().items(), withNodes = true)
        @template.pager(frame = frame, list = page.history())
      </section>
    </div>
  </div>
  @if(execution.progress().isPresent())
    <section class="card">
      <h2>Children</h2>
      <nav class="sub" aria-label="Children">
        @for(var status : new String[] {"", "stalled", "failed", "suspended"})
          @template.tab(href = path + "?status=" + status, label = status.isEmpty() ? "All" : Format.label(status), current = frame.query().typed("status").equals(status))
        @endfor
      </nav>
      @if(page.children().items().isEmpty())
        <p class="muted">There are none.</p>
      @else
        @template.console.executionTable(executions = page.children().items())
      @endif
      @template.pager(frame = frame, list = page.children(), cursor = "children")
    </section>
  @endif
`)
