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
      ${frame.text(entry.headline())}
      <small>@template.time(at = event.at(), as = withNodes ? "exact" : "absolute")@if(withNodes && event.node().isPresent()) · ${event.node().get()}@endif</small>
      @if(!entry.quote().isEmpty())<blockquote class="typed">${entry.quote()}</blockquote>@endif
      @if(!entry.details().isEmpty())
        <dl class="fields">
          @for(var detail : entry.details())<dt>${frame.text(detail.label())}</dt><dd>@template.value(frame = frame, value = detail.value())</dd>@endfor
        </dl>
      @endif
    </li>
  @endfor
</ol>
