@import dev.fermata.Tenant
@import dev.fermata.identity.Role
@import dev.fermata.server.internal.web.page.Format
@import dev.fermata.server.internal.web.page.PageFrame
@import dev.fermata.server.internal.web.page.SignInPages
@param PageFrame frame
@param SignInPages.Choices page
@template.layout(frame = frame, title = frame.text("page.signIn.signIn"), narrow = true, content = @`
  <section class="card">
    <h1>${frame.text("page.signIn.signIn")}</h1>
    @for(var method : page.methods())
      <p><a class="button primary" href="${method.path()}?next=${Format.inUrl(page.next())}">${frame.text(method.label())}</a></p>
    @endfor
    @if(!page.demoUsers().isEmpty())
      <p class="muted">${frame.text("page.signIn.demo")}</p>
      <form method="post" action="/sign-in" class="people">
        <input type="hidden" name="next" value="${page.next()}">
        @for(var choice : page.demoUsers())
          !{var actor = choice.caller().actor();}
          !{var role = actor.hasRole(Role.ADMIN) ? frame.text("page.signIn.admin") : actor.groups().isEmpty() ? frame.text("page.signIn.noGroup") : frame.text("page.signIn.groups", String.join(", ", actor.groups()));}
          <button name="token" value="${choice.token()}">
            <strong>${actor.id()}</strong>
            <small>${choice.caller().tenant().equals(Tenant.DEFAULT) ? role : frame.text("page.signIn.ofTenant", role, choice.caller().tenant())}</small>
          </button>
        @endfor
      </form>
    @endif
    <form method="post" action="/sign-in" class="stack">
      <input type="hidden" name="next" value="${page.next()}">
      <label>${frame.text("page.signIn.apiToken")} <input type="password" name="token" required autocomplete="current-password"><small>${frame.text("page.signIn.tokenHint")}</small></label>
      <div class="actions"><button class="${page.methods().isEmpty() ? "primary" : null}">${frame.text("page.signIn.signIn")}</button></div>
    </form>
    @for(var link : page.openLinks())<p class="aside"><a href="${link.path()}">${frame.text(link.label())}</a></p>@endfor
  </section>
`)
