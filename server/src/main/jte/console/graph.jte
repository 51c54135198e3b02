@import dev.fermata.server.internal.web.graph.ChartLayout
@import dev.fermata.server.internal.web.graph.VisitedPath
@import dev.fermata.server.internal.web.page.PageFrame
@param PageFrame frame
@param ChartLayout layout
@param VisitedPath path
<svg class="graph" width="${layout.width()}" height="${layout.height()}" role="img" aria-label="${frame.text("console.graph.description")}">
  @for(var id : new String[] {"arrow", "arrow-taken"})
    <marker id="${id}" markerWidth="8" markerHeight="8" refX="7" refY="4" orient="auto" markerUnits="userSpaceOnUse"><path d="M0 0L8 4L0 8z"></path></marker>
  @endfor
  @for(var arrow : layout.arrows())
    <g class="edge ${path.took(arrow) ? "taken" : "untouched"}">
      <polyline points="${arrow.points()}" marker-end="${path.took(arrow) ? "url(#arrow-taken)" : "url(#arrow)"}"></polyline>
      <text x="${arrow.labelX()}" y="${arrow.labelY()}">${frame.text(arrow.label())}</text>
    </g>
  @endfor
  @for(var box : layout.boxes())
    <g class="node ${path.css(layout, box)}">
      <rect x="${box.x()}" y="${box.y()}" width="${box.width()}" height="${box.height()}" rx="${box.round() ? box.height() / 2 : 7}"></rect>
      <text class="name" x="${box.x() + box.width() / 2}" y="${box.y() + 20}">${box.name()}</text>
      <text class="kind" x="${box.x() + box.width() / 2}" y="${box.y() + 35}">${frame.text(box.kind())}</text>
    </g>
  @endfor
</svg>
