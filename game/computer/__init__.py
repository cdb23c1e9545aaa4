"""Choosing, explaining and reviewing moves from one seat's `Position`, and from nothing else."""
