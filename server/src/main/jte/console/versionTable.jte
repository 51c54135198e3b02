@import dev.fermata.server.internal.web.page.Format
@import dev.fermata.version.WorkflowVersion
@import java.util.List
@param List<WorkflowVersion> versions
<table>
  <thead><tr><th>Workflow</th><th>Workers</th><th>Live executions</th></tr></thead>
  <tbody>
  @for(var version : versions)
    <tr>
      <td><a href="/console/executions?workflow=${Format.inUrl(version.workflow())}">${version.workflow()}</a> <span class="muted">v${version.version()}</span></td>
      <td><span class="badge ${version.isHeld() ? "good" : version.isStranded() ? "bad" : "plain"}">${version.isHeld() ? "Has a worker" : "No worker"}</span></td>
      <td data-label="Live">${version.liveExecutions()}</td>
    </tr>
  @endfor
  </tbody>
</table>
