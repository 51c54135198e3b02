@import dev.fermata.server.internal.web.entry.Control
@import dev.fermata.server.internal.web.page.FormValues
@param Control control
@param FormValues typed
@param String error
!{var kind = control.kind();}
!{var invalid = error == null ? null : "true";}
!{var notes = control.name() + "-notes";}
<div>
  @if(kind == Control.Kind.SOME_OF)
    <fieldset class="ticks" aria-describedby="${notes}">
      <legend>${control.label()}</legend>
      <input type="hidden" name="${control.name()}">
      @for(var option : control.options())
        <label><input type="checkbox" name="${control.name()}" value="${option.value()}" checked="${control.held(typed).contains(option.value())}"> ${option.label()}</label>
      @endfor
    </fieldset>
  @else
    <label for="${control.name()}">${control.label()}</label>
    @if(kind == Control.Kind.ONE_OF)
      <select id="${control.name()}" name="${control.name()}" aria-invalid="${invalid}" aria-describedby="${notes}">
        <option value="">Choose…</option>
        @for(var option : control.options())
          <option value="${option.value()}" selected="${control.held(typed).contains(option.value())}">${option.label()}</option>
        @endfor
      </select>
    @elseif(kind == Control.Kind.LINES || kind == Control.Kind.JSON)
      <textarea id="${control.name()}" name="${control.name()}" rows="3" aria-invalid="${invalid}" aria-describedby="${notes}">${"\n" + control.text(typed)}</textarea>
    @else
      <input id="${control.name()}" name="${control.name()}" value="${control.text(typed)}" aria-invalid="${invalid}" aria-describedby="${notes}"
             type="${kind == Control.Kind.DATE ? "date" : kind == Control.Kind.DATE_TIME ? "datetime-local" : "text"}">
    @endif
  @endif
  <div id="${notes}">
    <small>${control.hint()}@if(kind == Control.Kind.JSON) As JSON, with text in double quotes.@endif</small>
    @if(error != null)<small class="error">${error}</small>@endif
  </div>
</div>
