"""Internal. Cells, facings, arcs, sight and the graph of a chart. No pixels and no rules."""
