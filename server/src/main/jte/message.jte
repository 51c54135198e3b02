@import dev.fermata.server.internal.web.page.Explanation
@import dev.fermata.server.internal.web.page.PageFrame
@param PageFrame frame
@param Explanation page
@template.layout(frame = frame, title = frame.text(page.title()), narrow = true, content = @`
  <section class="card">
    <h1>${frame.text(page.title())}</h1>
    <p>${frame.text(page.detail())}</p>
    <p><a href="/inbox">${frame.text("page.goToInbox")}</a></p>
  </section>
`)
