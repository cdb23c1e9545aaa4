"""A player's matches as a list, and their downloads."""
