@import com.fasterxml.jackson.databind.JsonNode
@import dev.fermata.server.internal.web.display.Labels
@import dev.fermata.server.internal.web.display.Payloads
@import dev.fermata.server.internal.web.page.Format
@import dev.fermata.server.internal.web.page.PageFrame
@import dev.fermata.server.internal.web.display.Payloads
@param PageFrame frame
@param JsonNode value
@if(value.isObject() && !value.isEmpty())
  <dl class="fields">
    @for(var field : value.properties())
      <dt title="${field.getKey()}">${Format.label(field.getKey())}</dt>
      <dd>@template.value(frame = frame, value = field.getValue())</dd>
    @endfor
  </dl>
@elseif(!Payloads.columns(value).isEmpty())
  !{var columns = Payloads.columns(value);}
  <table class="lines">
    <thead><tr>@for(var name : columns)<th title="${name}" class="${value.get(0).get(name).isNumber() ? "number" : null}">${Format.label(name)}</th>@endfor</tr></thead>
    <tbody>
    @for(var item : value)
      <tr>@for(var name : columns)<td data-label="${Format.label(name)}" class="${item.get(name).isNumber() ? "number" : null}">@template.value(frame = frame, value = item.get(name))</td>@endfor</tr>
    @endfor
    </tbody>
  </table>
@elseif(value.isArray() && !value.isEmpty())
  <ul class="items">
    @for(var item : value)<li>@template.value(frame = frame, value = item)</li>@endfor
  </ul>
@elseif(value.isBoolean())
  ${frame.text(Labels.yesOrNo(value.asBoolean()))}
@elseif(value.isNull() || value.asText().isEmpty())
  <span class="muted">${frame.text("page.value.none")}</span>
@elseif(Payloads.time(value).isPresent())
  @template.time(at = Payloads.time(value).get())
@else
  <span class="typed">${value.asText()}</span>
@endif
