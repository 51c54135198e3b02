@import dev.fermata.Tenant
@import dev.fermata.identity.Role
@import dev.fermata.server.internal.web.page.PageFrame
@import dev.fermata.server.internal.web.page.Format
@import dev.fermata.server.internal.web.page.SignInPages
@param PageFrame frame
@param SignInPages.Choices page
@template.layout(frame = frame, title = "Sign in", narrow = true, content = @`
  <section class="card">
    <h1>Sign in</h1>
    @for(var method : page.methods())
      <p><a class="button primary" href="${method.path()}?next=${Format.inUrl(page.next())}">${method.label()}</a></p>
    @endfor
    @if(!page.oneClicks().isEmpty())
      <p class="muted">This is a demo. Choose whom to play.</p>
      <form method="post" action="/sign-in" class="people">
        <input type="hidden" name="next" value="${page.next()}">
        @for(var choice : page.oneClicks())
          !{var actor = choice.caller().actor();}
          <button name="token" value="${choice.token()}">
            <strong>${actor.id()}</strong>
            <small>
              @if(actor.hasRole(Role.ADMIN))Runs the console@elseif(!actor.groups().isEmpty())In ${String.join(", ", actor.groups())}@else No group@endif
              @if(!choice.caller().tenant().equals(Tenant.DEFAULT)) of tenant ${choice.caller().tenant()}@endif
            </small>
          </button>
        @endfor
      </form>
    @endif
    <form method="post" action="/sign-in" class="stack">
      <input type="hidden" name="next" value="${page.next()}">
      <label>API token <input type="password" name="token" required autocomplete="current-password"><small>Whoever runs this server can give you one.</small></label>
      <div class="actions"><button class="${page.methods().isEmpty() ? "primary" : null}">Sign in</button></div>
    </form>
    @for(var aside : page.asides())<p class="aside"><a href="${aside.path()}">${aside.label()}</a></p>@endfor
  </section>
`)
