@import dev.fermata.event.Event
@import dev.fermata.server.internal.web.display.TimelineEntry
@import dev.fermata.server.internal.web.page.PageFrame
@import java.util.List
@param PageFrame frame
@param List<Event> events
@param boolean withNodes = false
<ol class="timeline">
  @for(var event : events)
    !{var entry = TimelineEntry.of(event);}
    <li class="${entry.tone().css()}">
      ${entry.headline()}
      <small>@template.time(at = entry.at(), as = withNodes ? "exact" : "absolute")@if(withNodes && !entry.node().isEmpty()) · ${entry.node()}@endif</small>
      @if(!entry.quote().isEmpty())<blockquote class="typed">${entry.quote()}</blockquote>@endif
      @if(!entry.details().isEmpty())@template.value(frame = frame, value = entry.details())@endif
    </li>
  @endfor
</ol>
