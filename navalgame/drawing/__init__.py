"""Internal. Paints charts, counters, cards and dice on any QPainter: window, PNG, SVG and PDF share it."""
