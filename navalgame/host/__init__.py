"""Internal. The host of a game: it takes each side's orders, and tells each side only what it may know."""
