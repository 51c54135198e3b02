@import dev.fermata.server.internal.web.page.Format
@import dev.fermata.server.internal.web.page.PageFrame
@import dev.fermata.version.WorkflowVersion
@import java.util.List
@param PageFrame frame
@param List<WorkflowVersion> versions
<table>
  <thead><tr><th>${frame.text("console.versionTable.workflow")}</th><th>${frame.text("console.versionTable.workers")}</th><th>${frame.text("console.versionTable.liveExecutions")}</th></tr></thead>
  <tbody>
  @for(var version : versions)
    <tr>
      <td><a href="/console/executions?workflow=${Format.inUrl(version.workflow())}">${version.workflow()}</a> <span class="muted">${frame.text("console.version", version.version())}</span></td>
      <td><span class="badge ${version.isHeld() ? "good" : version.isStranded() ? "bad" : "plain"}">${version.isHeld() ? frame.text("console.versionTable.hasWorker") : frame.text("console.versionTable.noWorker")}</span></td>
      <td data-label="${frame.text("console.versionTable.live")}">${version.liveExecutions()}</td>
    </tr>
  @endfor
  </tbody>
</table>
