"""Internal. Short lessons, played on the real board."""
