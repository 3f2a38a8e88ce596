"""Internal. The widgets round the board. They show what they are given and emit signals; none changes a game."""
