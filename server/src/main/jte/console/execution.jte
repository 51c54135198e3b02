@import com.fasterxml.jackson.databind.JsonNode
@import dev.fermata.execution.ExecutionStatus
@import dev.fermata.internal.addon.EngineRules
@import dev.fermata.internal.text.Limits
@import dev.fermata.server.internal.web.console.ExecutionPages
@import dev.fermata.server.internal.web.display.StatusLabel
@import dev.fermata.server.internal.web.page.PageFrame
@import dev.fermata.suspension.SuspensionStatus
@import gg.jte.Content
@param PageFrame frame
@param ExecutionPages.Detail page
!{var execution = page.execution();}
!{var path = "/console/executions/" + execution.id();}
!{var erased = execution.erasedAt().isPresent();}
!{var title = execution.key().orElse(execution.workflow());}
@template.console.layout(frame = frame, title = @`${title}`, content = @`
  <div class="heading">
    <h1>${title}</h1>
    @template.badge(frame = frame, status = StatusLabel.of(execution.status()))
    @if(erased)<span class="badge plain">${frame.text("console.execution.erased")}</span>@endif
    <p>${execution.workflow()} ${frame.text("console.version", execution.version())} · <code>${execution.id().toString()}</code></p>
    <div class="actions">
      @if(execution.status() == ExecutionStatus.STALLED && !EngineRules.hasStuckAttempt(execution))
        @template.action(frame = frame, path = path + "/retry", label = frame.text("console.execution.retry"), style = "primary")
      @endif
      @if(!erased && execution.status() != ExecutionStatus.CANCELLED && execution.progress().filter(items -> items.failed() + items.stalled() > 0).isPresent())
        @template.action(frame = frame, path = path + "/retry-failed-items", label = frame.text("console.execution.retryFailedItems"))
      @endif
    </div>
  </div>
  @if(execution.error().isPresent())
    <p class="banner bad"><strong>${execution.error().get().code()}:</strong> <span class="typed">${execution.error().get().message()}</span></p>
  @endif
  @if(execution.unwindingTo().isPresent())
    <p class="banner warn">${execution.unwindingTo().get() == ExecutionStatus.CANCELLED ? frame.text("console.execution.willBeCancelled") : frame.text("console.execution.willFail")}</p>
  @endif
  <div class="columns">
    <div>
      @if(page.graph() != null)
        <section class="card">
          <h2>${frame.text("console.execution.path")}</h2>
          <div class="scroll" tabindex="0">@template.console.graph(frame = frame, layout = page.graph().layout(), path = page.graph().path())</div>
        </section>
      @endif
      <section class="card">
        <h2>${frame.text("console.execution.state")}</h2>
        @if(erased)
          <p class="muted">${frame.text("console.execution.erasedOn", @`@template.time(at = execution.erasedAt().get())`)}</p>
        @else
          @template.value(frame = frame, value = execution.state().as(JsonNode.class))
          <details><summary>${frame.text("console.execution.asJson")}</summary><pre>${execution.state().toString()}</pre></details>
        @endif
      </section>
    </div>
    <div>
      <section class="card">
        <dl class="fields">
          <dt>${frame.text("console.execution.node")}</dt><dd>${execution.node()}</dd>
          @if(execution.outcome().isPresent())<dt>${frame.text("console.execution.outcome")}</dt><dd>${execution.outcome().get()}</dd>@endif
          !{Content started = @`@template.time(at = execution.createdAt())`;}
          <dt>${frame.text("console.execution.started")}</dt><dd>${execution.initiator().isPresent() ? frame.text("console.execution.startedBy", started, execution.initiator().get()) : started}</dd>
          @if(execution.endedAt().isPresent())<dt>${frame.text("console.execution.ended")}</dt><dd>@template.time(at = execution.endedAt().get())</dd>@endif
          @if(execution.parentId().isPresent())<dt>${frame.text("console.execution.partOf")}</dt><dd><a href="/console/executions/${execution.parentId().get().toString()}">${frame.text("console.execution.itsParent")}</a></dd>@endif
          @if(page.suspension() != null && page.suspension().ask().isPresent())
            <dt>${frame.text("console.execution.request")}</dt><dd><a href="/requests/${page.suspension().id().toString()}">${page.suspension().title()}</a></dd>
          @endif
          @if(page.suspension() != null && page.suspension().status() == SuspensionStatus.PENDING)
            <dt>${frame.text("console.execution.deadline")}</dt><dd>@template.time(at = page.suspension().expiresAt())</dd>
          @endif
          @if(execution.progress().isPresent())<dt>${frame.text("console.execution.children")}</dt><dd>@template.console.progress(frame = frame, progress = execution.progress().get())</dd>@endif
        </dl>
        @if(execution.stalledUndoKey().isPresent())
          <div class="folds">
            <details>
              <summary>${frame.text("console.execution.skipThisUndoSummary")}</summary>
              <form class="stack" method="post" action="${path}/skip-undo">
                @template.csrf(frame = frame)
                <input type="hidden" name="undoKey" value="${execution.stalledUndoKey().get()}">
                <p>${frame.text("console.execution.skipUndoWarning", execution.node(), @`<code>${execution.stalledUndoKey().get()}</code>`)}</p>
                <label>${frame.text("console.execution.reason")} <input name="reason" required maxlength="${Limits.COMMENT_CHARACTERS}"></label>
                <div class="actions"><button class="danger">${frame.text("console.execution.skipUndo")}</button></div>
              </form>
            </details>
          </div>
        @elseif(!execution.status().hasEnded() && execution.unwindingTo().isEmpty())
          <div class="folds">
            <details>
              <summary>${frame.text("console.execution.cancelSummary")}</summary>
              <form class="stack" method="post" action="${path}/cancel">
                @template.csrf(frame = frame)
                <label>${frame.text("console.execution.reason")} <input name="reason" maxlength="${Limits.COMMENT_CHARACTERS}"></label>
                <div class="actions"><button class="danger">${frame.text("console.execution.cancelExecution")}</button></div>
              </form>
            </details>
          </div>
        @elseif(execution.status().hasEnded() && !erased)
          <div class="folds">
            <details>
              <summary>${frame.text("console.execution.erasePersonalDataSummary")}</summary>
              <form class="stack" method="post" action="${path}/erase">
                @template.csrf(frame = frame)
                <p>${frame.text("console.execution.eraseWarning")}</p>
                <label><input type="checkbox" required> ${frame.text("console.execution.eraseConfirmation")}</label>
                <div class="actions"><button class="danger">${frame.text("console.execution.erase")}</button></div>
              </form>
            </details>
          </div>
        @endif
      </section>
      <section class="card">
        <h2>${frame.text("console.execution.timeline")}</h2>
        @template.timeline(frame = frame, events = page.history().items(), withNodes = true)
        @template.pager(frame = frame, list = page.history())
      </section>
    </div>
  </div>
  @if(execution.progress().isPresent())
    <section class="card">
      <h2>${frame.text("console.execution.children")}</h2>
      <nav class="sub" aria-label="${frame.text("console.execution.children")}">
        @template.tab(href = path + "?status=", label = frame.text("console.execution.all"), current = frame.query().typed("status").isEmpty())
        @for(var status : ExecutionPages.CHILD_TABS)
          @template.tab(href = path + "?status=" + status.value(), label = frame.text(status.label()), current = frame.query().typed("status").equals(status.value()))
        @endfor
      </nav>
      @if(page.children().items().isEmpty())
        <p class="muted">${frame.text("console.execution.noChildren")}</p>
      @else
        @template.console.executionTable(frame = frame, executions = page.children().items())
      @endif
      @template.pager(frame = frame, list = page.children(), cursor = "children")
    </section>
  @endif
`)
