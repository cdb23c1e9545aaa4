"""Telling open pages of a change, in any process."""
