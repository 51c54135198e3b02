@import dev.fermata.schedule.Schedule
@import dev.fermata.server.internal.web.console.SchedulePages
@import java.util.List
@param List<Schedule> schedules
<table>
  <thead><tr><th>Schedule</th><th>Status</th><th>Timetable</th><th>Next run</th></tr></thead>
  <tbody>
  @for(var schedule : schedules)
    <tr>
      <td><a href="${SchedulePages.path(schedule.name())}">${schedule.name()}</a><small>${schedule.error().orElse("Starts " + schedule.workflow())}</small></td>
      <td>@template.console.scheduleState(schedule = schedule)</td>
      <td>${SchedulePages.describe(schedule.timetable())}</td>
      <td data-label="Next">@if(schedule.nextSlot().isPresent() && !schedule.isPaused())@template.time(at = schedule.nextSlot().get())@else<span class="muted">None</span>@endif</td>
    </tr>
  @endfor
  </tbody>
</table>
