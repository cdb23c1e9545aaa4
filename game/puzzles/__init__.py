"""A puzzle a day, more for practice, and each player's streak."""
