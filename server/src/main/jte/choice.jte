@import dev.fermata.internal.text.EnumNames
@import dev.fermata.server.internal.web.page.PageFrame
@import dev.fermata.server.internal.web.page.Format
@param PageFrame frame
@param String name
@param String label
@param Enum<?>[] options
<label>${label}
  <select name="${name}">
    <option value="">Any</option>
    @for(var option : options)
      <option value="${EnumNames.of(option)}" selected="${EnumNames.spells(frame.query().typed(name), option)}">${Format.label(option)}</option>
    @endfor
  </select>
</label>
