"""A table without a hand, for anyone who may watch it."""
