"""The game: pure functions over frozen state, with randomness passed in."""
