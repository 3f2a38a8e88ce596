"""Internal. The parts that rule sets are made of."""
