@import gg.jte.Content
@param Content title
@param Content text
<p class="empty"><strong>${title}</strong>${text}</p>
