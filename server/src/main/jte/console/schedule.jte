@import com.fasterxml.jackson.databind.JsonNode
@import dev.fermata.server.internal.web.console.SchedulePages
@import dev.fermata.server.internal.web.page.PageFrame
@import dev.fermata.server.internal.web.page.Format
@param PageFrame frame
@param SchedulePages.Detail page
!{var schedule = page.schedule();}
!{var path = SchedulePages.path(schedule.name());}
@template.console.layout(frame = frame, title = schedule.name(), content = @`
  <div class="heading">
    <h1>${schedule.name()}</h1>
    @template.console.scheduleState(schedule = schedule)
    <p>Starts ${schedule.workflow()} · ${SchedulePages.describe(schedule.timetable())}</p>
    <div class="actions">
      @template.action(frame = frame, path = path + "/run-now", label = "Run now")
      @template.action(frame = frame, path = path + (schedule.isPaused() ? "/resume" : "/pause"), label = schedule.isPaused() ? "Resume" : "Pause")
    </div>
  </div>
  @if(schedule.error().isPresent())<p class="banner bad">${schedule.error().get()}</p>@endif
  <div class="columns">
    <section class="card">
      <h2>Runs</h2>
      @if(page.runs().items().isEmpty())
        <p class="muted">It has not run yet.</p>
      @else
        <table>
          <thead><tr><th>Slot</th><th>Status</th><th>Cause</th></tr></thead>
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
              <td>@template.badge(status = run.status())</td>
              <td>${Format.label(run.cause())}</td>
            </tr>
          @endfor
          </tbody>
        </table>
      @endif
      @template.pager(frame = frame, list = page.runs())
    </section>
    <div>
      <section class="card">
        <h2>${schedule.isPaused() ? "Next runs, if resumed" : "Next runs"}</h2>
        <ul class="items">@for(var slot : page.slots())<li>@template.time(at = slot, as = "exact")</li>@endfor</ul>
      </section>
      <section class="card">
        <dl class="fields">
          <dt>Missed slots</dt><dd>${Format.label(schedule.missedSlots())}</dd>
          <dt>Overlap</dt><dd>${Format.label(schedule.overlap())}</dd>
          <dt>Queued runs</dt><dd>${schedule.queuedRuns()}</dd>
          @if(schedule.input().isPresent())<dt>Input</dt><dd>@template.value(value = schedule.input().get().as(JsonNode.class))</dd>@endif
        </dl>
      </section>
    </div>
  </div>
`)
