@import dev.fermata.schedule.Schedule
@import dev.fermata.server.internal.web.page.PageFrame
@param PageFrame frame
@param Schedule schedule
@if(schedule.error().isPresent())
  <span class="badge bad">${frame.text("console.scheduleState.failing")}</span>
@elseif(schedule.isPaused())
  <span class="badge warn">${frame.text("console.scheduleState.paused")}</span>
@elseif(schedule.isOverdue())
  <span class="badge bad">${frame.text("console.scheduleState.late")}</span>
@else
  <span class="badge good">${frame.text("console.scheduleState.active")}</span>
@endif
