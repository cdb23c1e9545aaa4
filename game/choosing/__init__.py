"""Choosing a game: what each one is, what the player chose last, and starting it once."""
