@import dev.fermata.execution.Execution
@import dev.fermata.internal.text.Text
@import java.util.List
@param List<Execution> executions
<table>
  <thead><tr><th>Execution</th><th>Status</th><th>Workflow</th><th>Node</th><th>Started</th></tr></thead>
  <tbody>
  @for(var execution : executions)
    <tr>
      <td>
        <a href="/console/executions/${execution.id().toString()}">${execution.key().orElse(execution.id().toString())}</a>
        @if(execution.error().isPresent())<small>${Text.fit(execution.error().get().message(), 160)}</small>@endif
      </td>
      <td>@template.badge(status = execution.status())</td>
      <td>${execution.workflow()} <span class="muted">v${execution.version()}</span></td>
      <td data-label="at">${execution.node()}</td>
      <td>@template.time(at = execution.createdAt())</td>
    </tr>
  @endfor
  </tbody>
</table>
