"""Internal. Sentences for players, made from events and ratings."""
