"""Internal. The window and its screens."""
