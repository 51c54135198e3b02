@import dev.fermata.server.internal.web.console.OverviewPages
@import dev.fermata.server.internal.web.page.PageFrame
@param PageFrame frame
@param OverviewPages.Attention page
@template.console.layout(frame = frame, title = "Overview", content = @`
  <h1>Overview</h1>
  <div class="tiles">
    @template.console.tile(label = "Stalled executions", href = "/console/executions?status=stalled", few = page.stalled())
    @template.console.tile(label = "Overdue waits", href = "#overdue", few = page.overdue())
    @template.console.tile(label = "Parked messages", href = "/console/messages?status=parked", few = page.parked())
    @template.console.tile(label = "Schedules in trouble", href = "/console/schedules", few = page.schedules())
    @template.console.tile(label = "Versions with no worker", href = "/console/workflows", few = page.stranded())
    @template.console.tile(label = "Unsent mail", href = "#mail", few = page.mail())
    @template.console.tile(label = "Failing subscriptions", href = "#subscriptions", few = page.subscriptions())
  </div>
  @if(page.isCalm())
    <section class="card">@template.empty(title = "Nothing needs attention", text = "This page updates by itself.")</section>
  @endif
  @if(!page.stalled().items().isEmpty())
    <section class="card"><h2>Stalled executions</h2>@template.console.executionTable(executions = page.stalled().items())</section>
  @endif
  @if(!page.overdue().items().isEmpty())
    <section class="card" id="overdue">
      <div class="heading"><h2>Overdue waits</h2><div class="actions">@template.action(frame = frame, path = "/console/sweep", label = "Sweep now")</div></div>
      <table>
        <thead><tr><th>Waits for</th><th>Workflow</th><th>Deadline</th></tr></thead>
        <tbody>
        @for(var suspension : page.overdue().items())
          <tr>
            <td><a href="/console/executions/${suspension.executionId().toString()}">${suspension.title()}</a><small>${suspension.sweepError().orElse("")}</small></td>
            <td>${suspension.workflow()}</td>
            <td data-label="Due">@template.time(at = suspension.expiresAt(), as = "relative")</td>
          </tr>
        @endfor
        </tbody>
      </table>
    </section>
  @endif
  @if(!page.parked().items().isEmpty())
    <section class="card"><h2>Parked messages</h2>@template.console.messageTable(frame = frame, messages = page.parked().items())</section>
  @endif
  @if(!page.schedules().items().isEmpty())
    <section class="card"><h2>Schedules that are late or failing</h2>@template.console.scheduleTable(schedules = page.schedules().items())</section>
  @endif
  @if(!page.stranded().items().isEmpty())
    <section class="card"><h2>Versions with no worker</h2>@template.console.versionTable(versions = page.stranded().items())</section>
  @endif
  @if(!page.mail().items().isEmpty())
    <section class="card" id="mail">
      <div class="heading"><h2>Unsent mail</h2><div class="actions">@template.action(frame = frame, path = "/console/mail/resend", label = "Resend dropped mail")</div></div>
      @template.console.mailTable(mail = page.mail().items())
    </section>
  @endif
  @if(!page.subscriptions().items().isEmpty())
    <section class="card" id="subscriptions"><h2>Failing webhooks and listeners</h2>@template.console.subscriptionTable(subscriptions = page.subscriptions().items())</section>
  @endif
`)
