"""Internal. The rulebook, the shortcut sheet and the credits."""
