"""Internal. The values of a game, its events, its dice and the phase machine."""
