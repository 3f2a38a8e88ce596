"""Internal. What the window, the drawings and the reports may ask of the rules."""
