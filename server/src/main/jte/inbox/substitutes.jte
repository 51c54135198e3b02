@import dev.fermata.identity.SubstitutionStatus
@import dev.fermata.server.internal.web.display.StatusLabel
@import dev.fermata.server.internal.web.inbox.SubstitutePages
@import dev.fermata.server.internal.web.page.PageFrame
@param PageFrame frame
@param SubstitutePages.Listing page
!{var typed = page.typed();}
@template.layout(frame = frame, title = frame.text("inbox.substitutes.substitutes"), content = @`
  <div class="heading">
    <h1>${frame.text("inbox.substitutes.substitutes")}</h1>
    <p>${frame.text("inbox.substitutes.intro")}</p>
  </div>
  <div class="columns">
    <section class="card">
      @if(page.substitutions().items().isEmpty())
        @template.empty(title = frame.text("inbox.substitutes.noSubstitutes"), text = frame.text("inbox.substitutes.emptyHint"))
      @else
        <table>
          <thead><tr><th>${frame.text("inbox.substitutes.whoAndWhen")}</th><th>${frame.text("inbox.substitutes.status")}</th><th><span class="unseen">${frame.text("inbox.substitutes.action")}</span></th></tr></thead>
          <tbody>
          @for(var item : page.substitutions().items())
            <tr>
              <td>
                ${frame.text("inbox.substitutes.pair", @`<strong>${item.substitute()}</strong>`, item.absent())}
                <small>${frame.text("inbox.substitutes.period", @`@template.time(at = item.from())`, @`@template.time(at = item.endedAt().orElse(item.until()))`)}</small>
              </td>
              <td>@template.badge(frame = frame, status = StatusLabel.of(item.status()))</td>
              <td>
                @if((item.status() == SubstitutionStatus.ACTIVE || item.status() == SubstitutionStatus.UPCOMING) && (frame.isAdmin() || item.absent().equals(frame.caller().actor().id())))
                  @template.action(frame = frame, path = "/substitutions/" + item.id() + "/end", label = frame.text("inbox.substitutes.end"))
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
      <h2>${frame.text("inbox.substitutes.formTitle")}</h2>
      @template.csrf(frame = frame)
      <input type="hidden" name="zone">
      @if(frame.isAdmin())<label>${frame.text("inbox.substitutes.whoIsAway")} <input name="absent" placeholder="${frame.text("inbox.substitutes.you")}" autocapitalize="none" value="${typed.typed("absent")}"></label>@endif
      <label>${frame.text("inbox.substitutes.substitute")} <input name="substitute" required placeholder="${frame.text("inbox.substitutes.userName")}" autocapitalize="none" value="${typed.typed("substitute")}"></label>
      <label>${frame.text("inbox.substitutes.from")} <input type="datetime-local" name="from" value="${typed.typed("from")}"></label>
      <label>${frame.text("inbox.substitutes.until")} <input type="datetime-local" name="until" required value="${typed.typed("until")}"></label>
      <small>${frame.text("inbox.substitutes.zone", @`<span data-zone>UTC</span>`)}</small>
      <div class="actions"><button class="primary">${frame.text("inbox.substitutes.nameSubstitute")}</button></div>
    </form>
  </div>
`)
