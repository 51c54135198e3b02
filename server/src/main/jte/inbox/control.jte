@import dev.fermata.error.Localizable
@import dev.fermata.server.internal.web.entry.Control
@import dev.fermata.server.internal.web.page.FormValues
@import dev.fermata.server.internal.web.page.PageFrame
@param PageFrame frame
@param Control control
@param FormValues typed
@param Localizable error
!{var kind = control.kind();}
!{var invalid = error == null ? null : "true";}
!{var notes = control.name() + "-notes";}
<div>
  @if(kind == Control.Kind.SOME_OF)
    <fieldset class="ticks" aria-describedby="${notes}">
      <legend>${frame.text(control.label())}</legend>
      <input type="hidden" name="${control.name()}">
      @for(var option : control.options())
        <label><input type="checkbox" name="${control.name()}" value="${option.value()}" checked="${control.values(typed).contains(option.value())}"> ${frame.text(option.label())}</label>
      @endfor
    </fieldset>
  @else
    <label for="${control.name()}">${frame.text(control.label())}</label>
    @if(kind == Control.Kind.ONE_OF)
      <select id="${control.name()}" name="${control.name()}" aria-invalid="${invalid}" aria-describedby="${notes}">
        <option value="">${frame.text("inbox.control.choose")}</option>
        @for(var option : control.options())
          <option value="${option.value()}" selected="${control.values(typed).contains(option.value())}">${frame.text(option.label())}</option>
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
    <small>${control.hint()}@if(kind == Control.Kind.JSON) ${frame.text("inbox.control.jsonHint")}@endif</small>
    @if(error != null)<small class="error">${frame.text(error)}</small>@endif
  </div>
</div>
