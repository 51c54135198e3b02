@import dev.fermata.server.internal.web.graph.ChartLayout
@import dev.fermata.server.internal.web.graph.VisitedPath
@param ChartLayout drawing
@param VisitedPath trail
<svg class="graph" width="${drawing.width()}" height="${drawing.height()}" role="img" aria-label="The workflow's graph. The timeline tells the same path.">
  @for(var id : new String[] {"arrow", "arrow-taken"})
    <marker id="${id}" markerWidth="8" markerHeight="8" refX="7" refY="4" orient="auto" markerUnits="userSpaceOnUse"><path d="M0 0L8 4L0 8z"></path></marker>
  @endfor
  @for(var arrow : drawing.arrows())
    <g class="edge ${trail.took(arrow) ? "taken" : "untouched"}">
      <polyline points="${arrow.points()}" marker-end="${trail.took(arrow) ? "url(#arrow-taken)" : "url(#arrow)"}"></polyline>
      <text x="${arrow.labelX()}" y="${arrow.labelY()}">${arrow.label()}</text>
    </g>
  @endfor
  @for(var box : drawing.boxes())
    <g class="node ${trail.css(drawing, box)}">
      <rect x="${box.x()}" y="${box.y()}" width="${box.width()}" height="${box.height()}" rx="${box.round() ? box.height() / 2 : 7}"></rect>
      <text class="name" x="${box.x() + box.width() / 2}" y="${box.y() + 20}">${box.name()}</text>
      <text class="kind" x="${box.x() + box.width() / 2}" y="${box.y() + 35}">${box.kind()}</text>
    </g>
  @endfor
</svg>
