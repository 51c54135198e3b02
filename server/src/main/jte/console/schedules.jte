@import dev.fermata.page.Page
@import dev.fermata.schedule.Schedule
@import dev.fermata.server.internal.web.page.PageFrame
@param PageFrame frame
@param Page<Schedule> page
@template.console.layout(frame = frame, title = frame.text("console.schedules.schedules"), content = @`
  <h1>${frame.text("console.schedules.schedules")}</h1>
  <section class="card">
    @if(page.items().isEmpty())
      @template.empty(title = frame.text("console.schedules.noSchedules"), text = frame.text("console.schedules.emptyHint"))
    @else
      @template.console.scheduleTable(frame = frame, schedules = page.items())
    @endif
  </section>
  @template.pager(frame = frame, list = page)
`)
