"""Internal. Generated maps, fleets and quick battles."""
