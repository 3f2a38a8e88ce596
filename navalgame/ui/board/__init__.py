"""Internal. The chart with its counters, which play, replay and the editor share."""
