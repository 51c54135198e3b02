@import gg.jte.Content
@param String href
@param Content label
@param boolean current
<a href="${href}" aria-current="${current ? "page" : null}">${label}</a>
