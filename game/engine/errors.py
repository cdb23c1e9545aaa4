"""What the engine refuses, in words fit to show a player."""

import reprlib


def gettext_noop(message: str) -> str:
    """Mark a message for Django's `makemessages` without importing Django."""
    return message


class DominoesError(ValueError):
    """Keeps its wording and its values apart, so that a page can translate it."""

    def __init__(self, template: str, **values: object) -> None:
        super().__init__(template % values if values else template)
        self.template = template
        self.values = values


class UnreadableError(DominoesError):
    """The input is not a tile, a move, a set of rules or a record at all."""


class IllegalMoveError(DominoesError):
    """The move can be read, but the rules forbid it here."""


def quoted(value: object) -> str:
    """Someone's input, short and on one line, for use in a message."""
    return reprlib.repr(value)
