@import dev.fermata.page.Page
@import dev.fermata.schedule.Schedule
@import dev.fermata.server.internal.web.page.PageFrame
@param PageFrame frame
@param Page<Schedule> page
@template.console.layout(frame = frame, title = "Schedules", content = @`
  <h1>Schedules</h1>
  <section class="card">
    @if(page.items().isEmpty())
      @template.empty(title = "No schedules", text = "A schedule starts a workflow by a cron expression or at an interval.")
    @else
      @template.console.scheduleTable(schedules = page.items())
    @endif
  </section>
  @template.pager(frame = frame, list = page)
`)
