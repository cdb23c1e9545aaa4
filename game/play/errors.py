from game.engine.errors import DominoesError, gettext_noop


class RefusedError(DominoesError):
    """The rules of dominoes have no objection, but the match is not in a state for this."""


class TooLateError(RefusedError):
    """Someone else got there first, and another table may do."""


class StaleError(RefusedError):
    def __init__(self) -> None:
        super().__init__(gettext_noop("the table had already moved on; this is how it stands now"))
