@import dev.fermata.schedule.Schedule
@import dev.fermata.server.internal.web.console.SchedulePages
@import dev.fermata.server.internal.web.page.PageFrame
@import java.util.List
@param PageFrame frame
@param List<Schedule> schedules
<table>
  <thead><tr><th>${frame.text("console.scheduleTable.schedule")}</th><th>${frame.text("console.scheduleTable.status")}</th><th>${frame.text("console.scheduleTable.timetable")}</th><th>${frame.text("console.scheduleTable.nextRun")}</th></tr></thead>
  <tbody>
  @for(var schedule : schedules)
    <tr>
      <td><a href="${SchedulePages.path(schedule.name())}">${schedule.name()}</a><small>@if(schedule.error().isPresent())${schedule.error().get()}@else${frame.text("console.schedule.starts", schedule.workflow())}@endif</small></td>
      <td>@template.console.scheduleState(frame = frame, schedule = schedule)</td>
      <td>${frame.text(SchedulePages.describe(schedule.timetable()))}</td>
      <td data-label="${frame.text("console.scheduleTable.next")}">@if(schedule.nextSlot().isPresent() && !schedule.isPaused())@template.time(at = schedule.nextSlot().get())@else<span class="muted">${frame.text("console.scheduleTable.none")}</span>@endif</td>
    </tr>
  @endfor
  </tbody>
</table>
