@import dev.fermata.queue.MessageStatus
@import dev.fermata.queue.TrackedMessage
@import dev.fermata.server.internal.web.page.PageFrame
@param PageFrame frame
@param TrackedMessage page
!{var path = "/console/messages/" + page.id();}
@template.console.layout(frame = frame, title = page.messageId(), content = @`
  <div class="heading">
    <h1>${page.messageId()}</h1>
    @template.badge(status = page.status())
    <p>From ${page.source()}</p>
    @if(page.status() == MessageStatus.PARKED)
      <div class="actions">@template.action(frame = frame, path = path + "/replay", label = "Replay", style = "primary")</div>
    @endif
  </div>
  @if(page.error().isPresent())<p class="banner bad typed">${page.error().get()}</p>@endif
  <div class="columns">
    <section class="card"><h2>Body, as received</h2><pre>${page.body()}</pre></section>
    <section class="card">
      <dl class="fields">
        <dt>Received</dt><dd>@template.time(at = page.receivedAt(), as = "exact")</dd>
        @if(page.endedAt().isPresent())<dt>Ended</dt><dd>@template.time(at = page.endedAt().get(), as = "exact")</dd>@endif
        <dt>Attempts</dt><dd>${page.attempts()}</dd>
        @if(page.group().isPresent())<dt>Group</dt><dd>${page.group().get()}</dd>@endif
        @if(page.heldBy().isPresent())<dt>Held by</dt><dd><a href="/console/messages/${page.heldBy().get().toString()}">A parked message</a></dd>@endif
        @if(page.executionId().isPresent())<dt>Reached</dt><dd><a href="/console/executions/${page.executionId().get().toString()}">An execution</a></dd>@endif
        @for(var attribute : page.attributes().entrySet())<dt><code>${attribute.getKey()}</code></dt><dd>${attribute.getValue()}</dd>@endfor
      </dl>
      @if(page.status() == MessageStatus.PARKED)
        <div class="folds">
          <details>
            <summary>Discard…</summary>
            <div class="stack">
              <p>It will never be acted on, and the rest of its group goes on.</p>
              @template.action(frame = frame, path = path + "/discard", label = "Discard the message", style = "danger")
            </div>
          </details>
        </div>
      @endif
    </section>
  </div>
`)
