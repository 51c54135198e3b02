@import dev.fermata.server.internal.web.page.Explanation
@import dev.fermata.server.internal.web.page.PageFrame
@param PageFrame frame
@param Explanation page
@template.layout(frame = frame, title = page.title(), narrow = true, content = @`
  <section class="card">
    <h1>${page.title()}</h1>
    <p>${page.detail()}</p>
    <p><a href="/inbox">Go to the inbox</a></p>
  </section>
`)
