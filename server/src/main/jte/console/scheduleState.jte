@import dev.fermata.schedule.Schedule
@param Schedule schedule
@if(schedule.error().isPresent())
  <span class="badge bad">Failing</span>
@elseif(schedule.isPaused())
  <span class="badge warn">Paused</span>
@elseif(schedule.isOverdue())
  <span class="badge bad">Late</span>
@else
  <span class="badge good">Active</span>
@endif
