"""Internal. The screen on which battles are played."""
