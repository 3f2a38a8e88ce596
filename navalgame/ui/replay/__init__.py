"""Internal. Watching a recorded game. It reads the events and runs no rule."""
