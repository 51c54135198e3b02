@param String title
@param String text
<p class="empty"><strong>${title}</strong>${text}</p>
