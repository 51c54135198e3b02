@import dev.fermata.page.Page
@import dev.fermata.server.internal.web.page.PageFrame
@param PageFrame frame
@param Page<?> list
@param String cursor = "cursor"
@if(list.next().isPresent() || frame.query().text(cursor).isPresent())
  <div class="pager">
    @if(frame.query().text(cursor).isPresent())<a class="button" href="${frame.with(cursor, "")}">${frame.text("page.pager.firstPage")}</a>@endif
    @if(list.next().isPresent())<a class="button" href="${frame.with(cursor, list.next().get())}">${frame.text("page.pager.nextPage")}</a>@endif
  </div>
@endif
