"""The rules of dominoes: immutable values, with no Django, no clock and no chance.

The names listed here are the project's whole public Python interface.
"""

from game.engine.errors import DominoesError
from game.engine.record import referee, summary

__all__ = ["DominoesError", "referee", "summary"]
