@import dev.fermata.queue.MessageStatus
@import dev.fermata.queue.TrackedMessage
@import dev.fermata.server.internal.web.display.StatusLabel
@import dev.fermata.server.internal.web.page.PageFrame
@param PageFrame frame
@param TrackedMessage page
!{var path = "/console/messages/" + page.id();}
@template.console.layout(frame = frame, title = @`${page.messageId()}`, content = @`
  <div class="heading">
    <h1>${page.messageId()}</h1>
    @template.badge(frame = frame, status = StatusLabel.of(page.status()))
    <p>${frame.text("console.message.from", page.source())}</p>
    @if(page.status() == MessageStatus.PARKED)
      <div class="actions">@template.action(frame = frame, path = path + "/replay", label = frame.text("console.message.replay"), style = "primary")</div>
    @endif
  </div>
  @if(page.error().isPresent())<p class="banner bad typed">${page.error().get()}</p>@endif
  <div class="columns">
    <section class="card"><h2>${frame.text("console.message.bodyAsReceived")}</h2><pre>${page.body()}</pre></section>
    <section class="card">
      <dl class="fields">
        <dt>${frame.text("console.message.received")}</dt><dd>@template.time(at = page.receivedAt(), as = "exact")</dd>
        @if(page.endedAt().isPresent())<dt>${frame.text("console.message.ended")}</dt><dd>@template.time(at = page.endedAt().get(), as = "exact")</dd>@endif
        <dt>${frame.text("console.message.attempts")}</dt><dd>${page.attempts()}</dd>
        @if(page.group().isPresent())<dt>${frame.text("console.message.group")}</dt><dd>${page.group().get()}</dd>@endif
        @if(page.heldBy().isPresent())<dt>${frame.text("console.message.heldBy")}</dt><dd><a href="/console/messages/${page.heldBy().get().toString()}">${frame.text("console.message.parkedMessage")}</a></dd>@endif
        @if(page.executionId().isPresent())<dt>${frame.text("console.message.reached")}</dt><dd><a href="/console/executions/${page.executionId().get().toString()}">${frame.text("console.message.execution")}</a></dd>@endif
        @for(var attribute : page.attributes().entrySet())<dt><code>${attribute.getKey()}</code></dt><dd>${attribute.getValue()}</dd>@endfor
      </dl>
      @if(page.status() == MessageStatus.PARKED)
        <div class="folds">
          <details>
            <summary>${frame.text("console.message.discardSummary")}</summary>
            <div class="stack">
              <p>${frame.text("console.message.discardWarning")}</p>
              @template.action(frame = frame, path = path + "/discard", label = frame.text("console.message.discardMessage"), style = "danger")
            </div>
          </details>
        </div>
      @endif
    </section>
  </div>
`)
