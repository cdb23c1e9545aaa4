"""Showing ratings: a player's own, the leaderboards, and an account's public page."""
