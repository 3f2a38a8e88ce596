"""Internal. Small widgets and layout helpers that several screens share."""
