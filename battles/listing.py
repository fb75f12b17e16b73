"""A player's battles, told apart with no state read."""
