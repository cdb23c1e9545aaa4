"""Tiles as SVG. Their shapes are defined once a page, by `tile_sprite`."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any, NamedTuple

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from game.engine.line import Laid, Line
from game.engine.moves import End
from game.engine.tiles import Tile
from game.layout import NARROW_REACH, WIDE_REACH, Box, Place, Point, lay_out

register = template.Library()

_CORNERS = [(27, 27), (73, 27), (27, 73), (73, 73)]
_DIAGONAL = [(73, 27), (27, 73)]
_CENTRE = [(50, 50)]
PIPS = [
    [],
    _CENTRE,
    _DIAGONAL,
    _DIAGONAL + _CENTRE,
    _CORNERS,
    _CORNERS + _CENTRE,
    [(x, y) for x in (27, 73) for y in (24, 50, 76)],
]


class DrawnEnd(NamedTuple):
    arm: End
    number: int
    style: str


class DrawnLine(NamedTuple):
    """Every place is given twice, as CSS variables: for a narrow screen and for a wide one."""

    style: str
    earlier_style: str
    """The view as it was before the last tile."""
    tiles: SafeString
    ends: list[DrawnEnd]


@register.inclusion_tag("game/sprite.svg")
def tile_sprite() -> dict[str, Any]:
    return {"patterns": PIPS}


@register.simple_tag
@cache
def face(tile: Tile) -> SafeString:
    return _svg(tile.high, tile.low)


@register.simple_tag
def backs(count: int) -> SafeString:
    back = '<span><svg class="tile" viewBox="0 0 100 200"><use href="#back"/></svg></span>'
    return mark_safe(back * count)  # noqa: S308


@register.simple_tag
def tile_row(tiles: Iterable[Tile]) -> SafeString:
    return format_html('<span class="tile-row">{}</span>', joined(map(face, sorted(tiles))))


@register.simple_tag
def draw_line(line: Line, hooks: bool = True) -> DrawnLine:
    narrow, wide = lay_out(line, NARROW_REACH), lay_out(line, WIDE_REACH)
    placed = list(zip(line.laid, narrow.places, wide.places, strict=True))
    left = [each for each in reversed(placed) if each[0].arm == End.LEFT]
    rest = [each for each in placed if each[0].arm != End.LEFT]
    return DrawnLine(
        style=_view(narrow.bounds, wide.bounds),
        earlier_style=_view(narrow.earlier_bounds, wide.earlier_bounds),
        tiles=joined(_laid(*each, each[0] is line.laid[-1], hooks) for each in left + rest),
        ends=[
            DrawnEnd(arm, number, _position(here, there))
            for arm, number, here, there in zip(
                End, line.ends, narrow.ends, wide.ends, strict=False
            )
        ],
    )


@register.inclusion_tag("game/diagram.html")
def diagram(line: Line) -> dict[str, Any]:
    """A line on its own patch of felt, to look at and not to play on."""
    return {"line": draw_line(line, hooks=False)}


@lru_cache(maxsize=4096)
def _laid(laid: Laid, narrow: Place, wide: Place, last: bool, hook: bool) -> SafeString:
    style = f"{_position(narrow, wide)};--nr:{narrow.facing:d};--wr:{wide.facing:d}"
    marks = (f' data-tile="{laid.tile}"' if hook else "") + (" data-last" if last else "")
    return _svg(laid.inner, laid.outer, f'{marks} style="{style}"')


def _svg(top: int, bottom: int, attributes: str = "") -> SafeString:
    # Numbers are all that is put into this markup.
    return mark_safe(  # noqa: S308
        f'<svg class="tile" viewBox="0 0 100 200" role="img"'
        f' aria-label="{max(top, bottom)}-{min(top, bottom)}"{attributes}>'
        f'<use href="#face"/><use href="#p{top}"/><use href="#p{bottom}" y="100"/></svg>'
    )


def joined(tiles: Iterable[SafeString]) -> SafeString:
    return mark_safe("".join(tiles))  # noqa: S308


def _position(narrow: Place | Point, wide: Place | Point) -> str:
    return f"--nx:{narrow.x:g};--ny:{narrow.y:g};--wx:{wide.x:g};--wy:{wide.y:g}"


def _view(narrow: Box, wide: Box) -> str:
    return f"{_frame('n', narrow)};{_frame('w', wide)}"


def _frame(prefix: str, bounds: Box) -> str:
    left, top, right, bottom = bounds
    sizes = {"l": left, "t": top, "w": right - left, "h": bottom - top}
    return ";".join(f"--{prefix}{name}:{size:g}" for name, size in sizes.items())
