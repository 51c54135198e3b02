@import dev.fermata.internal.text.Limits
@import dev.fermata.server.internal.web.inbox.InboxPages
@import dev.fermata.server.internal.web.page.PageFrame
@import dev.fermata.suspension.InboxQuery
@param PageFrame frame
@param InboxPages.Inbox page
!{var source = frame.query().typed("source");}
@template.layout(frame = frame, title = frame.text("inbox.list.inbox"), content = @`
  <h1>${frame.text("inbox.list.inbox")}</h1>
  <form class="filters" role="search">
    <input type="hidden" name="source" value="${source}">
    <label class="grow">${frame.text("inbox.list.searchTitles")} <input type="search" name="text" value="${frame.query().typed("text")}"></label>
    <label>${frame.text("inbox.list.workflow")} <input name="workflow" list="workflows" value="${frame.query().typed("workflow")}"></label>
    <datalist id="workflows">
      @for(var workflow : page.requests().items().stream().map(request -> request.workflow()).distinct().toList())<option value="${workflow}"></option>@endfor
    </datalist>
    <label>${frame.text("inbox.list.due")}
      <select name="due">
        <option value="">${frame.text("inbox.list.anyTime")}</option>
        <option value="day" selected="${frame.query().typed("due").equals("day")}">${frame.text("inbox.list.in24Hours")}</option>
        <option value="week" selected="${frame.query().typed("due").equals("week")}">${frame.text("inbox.list.in7Days")}</option>
      </select>
    </label>
    <button>${frame.text("inbox.list.filter")}</button>
  </form>
  @template.live(frame = frame, content = @`
    <form method="post" action="/inbox">
      @template.csrf(frame = frame)
      <section class="card">
        <nav class="sub" aria-label="${frame.text("inbox.list.sources")}">
          @template.tab(href = frame.firstPageWith("source", ""), label = frame.text("inbox.list.all", page.count(null)), current = source.isEmpty())
          @template.tab(href = frame.firstPageWith("source", "own"), label = frame.text("inbox.list.own", page.count(InboxQuery.Source.OWN)), current = source.equals("own"))
          @template.tab(href = frame.firstPageWith("source", "groups"), label = frame.text("inbox.list.groups", page.count(InboxQuery.Source.GROUPS)), current = source.equals("groups"))
          @template.tab(href = frame.firstPageWith("source", "others"), label = frame.text("inbox.list.others", page.count(InboxQuery.Source.OTHERS)), current = source.equals("others"))
        </nav>
        @if(page.requests().items().isEmpty() && page.isFiltered())
          @template.empty(title = frame.text("inbox.list.noMatch"), text = frame.text("inbox.list.noMatchHint"))
        @elseif(page.requests().items().isEmpty())
          @template.empty(title = frame.text("inbox.list.empty"), text = frame.text("inbox.list.emptyHint"))
        @else
          @template.inbox.table(frame = frame, requests = page.requests().items(), selectable = true)
        @endif
      </section>
      <section class="card stack bulk">
        <label>${frame.text("inbox.list.comment")} <textarea name="comment" rows="1" maxlength="${Limits.COMMENT_CHARACTERS}"></textarea></label>
        <div class="actions">
          <button hidden disabled></button>
          <button class="primary" name="verdict" value="approved">${frame.text("inbox.list.approveTicked")}</button>
          <button class="danger" name="verdict" value="rejected">${frame.text("inbox.list.rejectTicked")}</button>
        </div>
      </section>
    </form>
    @template.pager(frame = frame, list = page.requests())
  `)
`)
