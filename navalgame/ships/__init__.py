"""Internal. Real ships and the designs of players, and how they are rated."""
