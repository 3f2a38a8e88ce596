"""Internal. The balance lab's screen."""
