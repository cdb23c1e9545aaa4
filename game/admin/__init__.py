from game.admin import levels, matches

__all__ = ["levels", "matches"]
