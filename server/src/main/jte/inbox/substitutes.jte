@import dev.fermata.identity.SubstitutionStatus
@import dev.fermata.server.internal.web.inbox.SubstitutePages
@import dev.fermata.server.internal.web.page.PageFrame
@param PageFrame frame
@param SubstitutePages.Listing page
!{var typed = page.typed();}
@template.layout(frame = frame, title = "Substitutes", content = @`
  <div class="heading">
    <h1>Substitutes</h1>
    <p>While you are away, your substitute sees what waits for you and can vote in your place.</p>
  </div>
  <div class="columns">
    <section class="card">
      @if(page.substitutions().items().isEmpty())
        @template.empty(title = "No substitutes", text = "Name one before your next holiday.")
      @else
        <table>
          <thead><tr><th>Who and when</th><th>Status</th><th><span class="unseen">Action</span></th></tr></thead>
          <tbody>
          @for(var item : page.substitutions().items())
            <tr>
              <td>
                <strong>${item.substitute()}</strong> for ${item.absent()}
                <small>@template.time(at = item.from()) to @template.time(at = item.endedAt().orElse(item.until()))</small>
              </td>
              <td>@template.badge(status = item.status())</td>
              <td>
                @if((item.status() == SubstitutionStatus.ACTIVE || item.status() == SubstitutionStatus.UPCOMING) && (frame.isAdmin() || item.absent().equals(frame.caller().actor().id())))
                  @template.action(frame = frame, path = "/substitutions/" + item.id() + "/end", label = "End")
                @endif
              </td>
            </tr>
          @endfor
          </tbody>
        </table>
      @endif
      @template.pager(frame = frame, list = page.substitutions())
    </section>
    <form class="card stack" method="post" action="/substitutions">
      <h2>Name a substitute</h2>
      @template.csrf(frame = frame)
      <input type="hidden" name="zone">
      @if(frame.isAdmin())<label>Who is away <input name="absent" placeholder="You" autocapitalize="none" value="${typed.typed("absent")}"></label>@endif
      <label>Substitute <input name="substitute" required placeholder="User name" autocapitalize="none" value="${typed.typed("substitute")}"></label>
      <label>From (now, if left empty) <input type="datetime-local" name="from" value="${typed.typed("from")}"></label>
      <label>Until <input type="datetime-local" name="until" required value="${typed.typed("until")}"></label>
      <small>Times are in <span data-zone>UTC</span>.</small>
      <div class="actions"><button class="primary">Name the substitute</button></div>
    </form>
  </div>
`)
