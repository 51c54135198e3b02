@import dev.fermata.internal.text.Words
@import dev.fermata.server.internal.web.page.Frame
@import dev.fermata.server.internal.web.page.Show
@param Frame frame
@param String name
@param String label
@param Enum<?>[] options
<label>${label}
  <select name="${name}">
    <option value="">Any</option>
    @for(var option : options)
      <option value="${Words.of(option)}" selected="${Words.spells(frame.query().typed(name), option)}">${Show.label(option)}</option>
    @endfor
  </select>
</label>
