@import com.fasterxml.jackson.databind.JsonNode
@import dev.fermata.internal.text.EnumNames
@import dev.fermata.server.internal.web.console.SchedulePages
@import dev.fermata.server.internal.web.display.StatusLabel
@import dev.fermata.server.internal.web.page.PageFrame
@param PageFrame frame
@param SchedulePages.Detail page
!{var schedule = page.schedule();}
!{var path = SchedulePages.path(schedule.name());}
@template.console.layout(frame = frame, title = @`${schedule.name()}`, content = @`
  <div class="heading">
    <h1>${schedule.name()}</h1>
    @template.console.scheduleState(frame = frame, schedule = schedule)
    <p>${frame.text("console.schedule.starts", schedule.workflow())} · ${frame.text(SchedulePages.describe(schedule.timetable()))}</p>
    <div class="actions">
      @template.action(frame = frame, path = path + "/run-now", label = frame.text("console.schedule.runNow"))
      @template.action(frame = frame, path = path + (schedule.isPaused() ? "/resume" : "/pause"), label = schedule.isPaused() ? frame.text("console.schedule.resume") : frame.text("console.schedule.pause"))
    </div>
  </div>
  @if(schedule.error().isPresent())<p class="banner bad">${schedule.error().get()}</p>@endif
  <div class="columns">
    <section class="card">
      <h2>${frame.text("console.schedule.runs")}</h2>
      @if(page.runs().items().isEmpty())
        <p class="muted">${frame.text("console.schedule.noRuns")}</p>
      @else
        <table>
          <thead><tr><th>${frame.text("console.schedule.slot")}</th><th>${frame.text("console.schedule.status")}</th><th>${frame.text("console.schedule.cause")}</th></tr></thead>
          <tbody>
          @for(var run : page.runs().items())
            <tr>
              <td>
                @if(run.executionId().isPresent())
                  <a href="/console/executions/${run.executionId().get().toString()}">@template.time(at = run.slot(), as = "exact")</a>
                @else
                  @template.time(at = run.slot(), as = "exact")
                @endif
                <small>${run.error().orElse("")}</small>
              </td>
              <td>@template.badge(frame = frame, status = StatusLabel.of(run.status()))</td>
              <td>${frame.text("label.runCause." + EnumNames.of(run.cause()))}</td>
            </tr>
          @endfor
          </tbody>
        </table>
      @endif
      @template.pager(frame = frame, list = page.runs())
    </section>
    <div>
      <section class="card">
        <h2>${schedule.isPaused() ? frame.text("console.schedule.nextRunsIfResumed") : frame.text("console.schedule.nextRuns")}</h2>
        <ul class="items">@for(var slot : page.slots())<li>@template.time(at = slot, as = "exact")</li>@endfor</ul>
      </section>
      <section class="card">
        <dl class="fields">
          <dt>${frame.text("console.schedule.missedSlots")}</dt><dd>${frame.text("label.missedSlots." + EnumNames.of(schedule.missedSlots()))}</dd>
          <dt>${frame.text("console.schedule.overlap")}</dt><dd>${frame.text("label.overlap." + EnumNames.of(schedule.overlap()))}</dd>
          <dt>${frame.text("console.schedule.queuedRuns")}</dt><dd>${schedule.queuedRuns()}</dd>
          @if(schedule.input().isPresent())<dt>${frame.text("console.schedule.input")}</dt><dd>@template.value(frame = frame, value = schedule.input().get().as(JsonNode.class))</dd>@endif
        </dl>
      </section>
    </div>
  </div>
`)
