@import com.fasterxml.jackson.databind.JsonNode
@import dev.fermata.server.internal.web.page.Format
@import dev.fermata.server.internal.web.shown.Phrases
@param JsonNode value
@if(value.isObject() && !value.isEmpty())
  <dl class="fields">
    @for(var field : value.properties())
      <dt title="${field.getKey()}">${Format.label(field.getKey())}</dt>
      <dd>@template.value(value = field.getValue())</dd>
    @endfor
  </dl>
@elseif(!Phrases.columns(value).isEmpty())
  !{var columns = Phrases.columns(value);}
  <table class="lines">
    <thead><tr>@for(var name : columns)<th title="${name}" class="${value.get(0).get(name).isNumber() ? "number" : null}">${Format.label(name)}</th>@endfor</tr></thead>
    <tbody>
    @for(var item : value)
      <tr>@for(var name : columns)<td data-label="${Format.label(name)}" class="${item.get(name).isNumber() ? "number" : null}">@template.value(value = item.get(name))</td>@endfor</tr>
    @endfor
    </tbody>
  </table>
@elseif(value.isArray() && !value.isEmpty())
  <ul class="items">
    @for(var item : value)<li>@template.value(value = item)</li>@endfor
  </ul>
@elseif(value.isBoolean())
  ${value.asBoolean() ? "Yes" : "No"}
@elseif(value.isNull() || value.asText().isEmpty())
  <span class="muted">None</span>
@elseif(Phrases.time(value).isPresent())
  @template.time(at = Phrases.time(value).get())
@else
  <span class="typed">${value.asText()}</span>
@endif
