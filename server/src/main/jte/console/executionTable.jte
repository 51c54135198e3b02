@import dev.fermata.execution.Execution
@import dev.fermata.internal.text.Text
@import dev.fermata.server.internal.web.display.StatusLabel
@import dev.fermata.server.internal.web.page.PageFrame
@import java.util.List
@param PageFrame frame
@param List<Execution> executions
<table>
  <thead><tr><th>${frame.text("console.executionTable.execution")}</th><th>${frame.text("console.executionTable.status")}</th><th>${frame.text("console.executionTable.workflow")}</th><th>${frame.text("console.executionTable.node")}</th><th>${frame.text("console.executionTable.started")}</th></tr></thead>
  <tbody>
  @for(var execution : executions)
    <tr>
      <td>
        <a href="/console/executions/${execution.id().toString()}">${execution.key().orElse(execution.id().toString())}</a>
        @if(execution.error().isPresent())<small>${Text.truncate(execution.error().get().message(), 160)}</small>@endif
      </td>
      <td>@template.badge(frame = frame, status = StatusLabel.of(execution.status()))</td>
      <td>${execution.workflow()} <span class="muted">${frame.text("console.version", execution.version())}</span></td>
      <td data-label="${frame.text("console.executionTable.at")}">${execution.node()}</td>
      <td>@template.time(at = execution.createdAt())</td>
    </tr>
  @endfor
  </tbody>
</table>
