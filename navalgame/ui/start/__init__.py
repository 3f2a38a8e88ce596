"""Internal. The start screen: battles, saved games, the fleet and quick battles."""
