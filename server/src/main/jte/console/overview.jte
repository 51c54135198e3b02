@import dev.fermata.server.internal.web.console.OverviewPages
@import dev.fermata.server.internal.web.page.PageFrame
@param PageFrame frame
@param OverviewPages.Overview page
@template.console.layout(frame = frame, title = frame.text("console.overview.overview"), content = @`
  <h1>${frame.text("console.overview.overview")}</h1>
  <div class="tiles">
    @template.console.tile(label = frame.text("console.overview.stalledExecutions"), href = "/console/executions?status=stalled", excerpt = page.stalled())
    @template.console.tile(label = frame.text("console.overview.overdueWaits"), href = "#overdue", excerpt = page.overdue())
    @template.console.tile(label = frame.text("console.overview.parkedMessages"), href = "/console/messages?status=parked", excerpt = page.parked())
    @template.console.tile(label = frame.text("console.overview.schedules"), href = "/console/schedules", excerpt = page.schedules())
    @template.console.tile(label = frame.text("console.overview.versionsWithNoWorker"), href = "/console/workflows", excerpt = page.stranded())
    @template.console.tile(label = frame.text("console.overview.unsentMail"), href = "#mail", excerpt = page.mail())
    @template.console.tile(label = frame.text("console.overview.failingSubscriptions"), href = "#subscriptions", excerpt = page.subscriptions())
  </div>
  @if(page.isEmpty())
    <section class="card">@template.empty(title = frame.text("console.overview.nothingNeedsAttention"), text = frame.text("console.overview.emptyHint"))</section>
  @endif
  @if(!page.stalled().items().isEmpty())
    <section class="card"><h2>${frame.text("console.overview.stalledExecutions")}</h2>@template.console.executionTable(frame = frame, executions = page.stalled().items())</section>
  @endif
  @if(!page.overdue().items().isEmpty())
    <section class="card" id="overdue">
      <div class="heading"><h2>${frame.text("console.overview.overdueWaits")}</h2><div class="actions">@template.action(frame = frame, path = "/console/sweep", label = frame.text("console.overview.sweepNow"))</div></div>
      <table>
        <thead><tr><th>${frame.text("console.overview.waitsFor")}</th><th>${frame.text("console.overview.workflow")}</th><th>${frame.text("console.overview.deadline")}</th></tr></thead>
        <tbody>
        @for(var suspension : page.overdue().items())
          <tr>
            <td><a href="/console/executions/${suspension.executionId().toString()}">${suspension.title()}</a><small>${suspension.sweepError().orElse("")}</small></td>
            <td>${suspension.workflow()}</td>
            <td data-label="${frame.text("console.overview.due")}">@template.time(at = suspension.expiresAt(), as = "relative")</td>
          </tr>
        @endfor
        </tbody>
      </table>
    </section>
  @endif
  @if(!page.parked().items().isEmpty())
    <section class="card"><h2>${frame.text("console.overview.parkedMessages")}</h2>@template.console.messageTable(frame = frame, messages = page.parked().items())</section>
  @endif
  @if(!page.schedules().items().isEmpty())
    <section class="card"><h2>${frame.text("console.overview.lateOrFailingSchedules")}</h2>@template.console.scheduleTable(frame = frame, schedules = page.schedules().items())</section>
  @endif
  @if(!page.stranded().items().isEmpty())
    <section class="card"><h2>${frame.text("console.overview.versionsWithNoWorker")}</h2>@template.console.versionTable(frame = frame, versions = page.stranded().items())</section>
  @endif
  @if(!page.mail().items().isEmpty())
    <section class="card" id="mail">
      <div class="heading"><h2>${frame.text("console.overview.unsentMail")}</h2><div class="actions">@template.action(frame = frame, path = "/console/mail/resend", label = frame.text("console.overview.resendDroppedMail"))</div></div>
      @template.console.mailTable(frame = frame, mail = page.mail().items())
    </section>
  @endif
  @if(!page.subscriptions().items().isEmpty())
    <section class="card" id="subscriptions"><h2>${frame.text("console.overview.failingWebhooksAndListeners")}</h2>@template.console.subscriptionTable(frame = frame, subscriptions = page.subscriptions().items())</section>
  @endif
`)
