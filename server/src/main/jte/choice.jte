@import dev.fermata.internal.text.EnumNames
@import dev.fermata.server.internal.web.display.StatusLabel
@import dev.fermata.server.internal.web.page.PageFrame
@import gg.jte.Content
@import java.util.List
@param PageFrame frame
@param String name
@param Content label
@param List<StatusLabel> options
<label>${label}
  <select name="${name}">
    <option value="">${frame.text("page.choice.any")}</option>
    @for(var option : options)
      <option value="${option.value()}" selected="${EnumNames.matches(frame.query().typed(name), option.status())}">${frame.text(option.label())}</option>
    @endfor
  </select>
</label>
