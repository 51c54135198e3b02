@import dev.fermata.internal.text.Limits
@import dev.fermata.server.internal.web.inbox.InboxPages
@import dev.fermata.server.internal.web.page.PageFrame
@import dev.fermata.suspension.InboxQuery
@param PageFrame frame
@param InboxPages.Waiting page
!{var source = frame.query().typed("source");}
@template.layout(frame = frame, title = "Inbox", content = @`
  <h1>Inbox</h1>
  <form class="filters" role="search">
    <input type="hidden" name="source" value="${source}">
    <label class="grow">Search titles <input type="search" name="text" value="${frame.query().typed("text")}"></label>
    <label>Workflow <input name="workflow" list="workflows" value="${frame.query().typed("workflow")}"></label>
    <datalist id="workflows">
      @for(var workflow : page.requests().items().stream().map(request -> request.workflow()).distinct().toList())<option value="${workflow}"></option>@endfor
    </datalist>
    <label>Due
      <select name="due">
        <option value="">Any time</option>
        <option value="day" selected="${frame.query().typed("due").equals("day")}">In 24 hours</option>
        <option value="week" selected="${frame.query().typed("due").equals("week")}">In 7 days</option>
      </select>
    </label>
    <button>Filter</button>
  </form>
  @template.live(frame = frame, content = @`
    <form method="post" action="/inbox">
      @template.csrf(frame = frame)
      <section class="card">
        <nav class="sub" aria-label="Why it waits for you">
          @template.tab(href = frame.firstPageWith("source", ""), label = "All " + page.count(null), current = source.isEmpty())
          @template.tab(href = frame.firstPageWith("source", "own"), label = "Mine " + page.count(InboxQuery.Source.OWN), current = source.equals("own"))
          @template.tab(href = frame.firstPageWith("source", "groups"), label = "My groups " + page.count(InboxQuery.Source.GROUPS), current = source.equals("groups"))
          @template.tab(href = frame.firstPageWith("source", "others"), label = "For others " + page.count(InboxQuery.Source.OTHERS), current = source.equals("others"))
        </nav>
        @if(page.requests().items().isEmpty() && page.isFiltered())
          @template.empty(title = "Nothing fits these filters", text = "Try another word, or fewer filters.")
        @elseif(page.requests().items().isEmpty())
          @template.empty(title = "Nothing waits for you", text = "New requests appear here by themselves.")
        @else
          @template.inbox.table(requests = page.requests().items(), selectable = true)
        @endif
      </section>
      <section class="card stack bulk">
        <label>Comment on all that are ticked (optional) <textarea name="comment" rows="1" maxlength="${Limits.COMMENT_CHARACTERS}"></textarea></label>
        <div class="actions">
          <button hidden disabled></button>
          <button class="primary" name="verdict" value="approved">Approve ticked</button>
          <button class="danger" name="verdict" value="rejected">Reject ticked</button>
        </div>
      </section>
    </form>
    @template.pager(frame = frame, list = page.requests())
  `)
`)
