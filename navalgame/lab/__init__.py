"""Internal. The balance lab: many games of computer against computer, and what they show."""
