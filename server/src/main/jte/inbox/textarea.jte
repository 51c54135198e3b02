@import dev.fermata.internal.text.Limits
@import dev.fermata.server.internal.web.page.FormValues
@import gg.jte.Content
@param String name
@param Content label
@param FormValues typed
<%-- A browser drops the first line break after the tag. --%>
<label>${label} <textarea name="${name}" rows="2" maxlength="${Limits.COMMENT_CHARACTERS}">${"\n" + typed.typed(name)}</textarea></label>
