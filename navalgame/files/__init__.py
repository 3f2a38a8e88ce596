"""Internal. Scenario, catalogue, save and Tiled files."""
