"""The parts of the table that repeat on every move, where template tags would be too slow."""

from collections.abc import Iterable
from functools import lru_cache

from django import template
from django.forms.utils import flatatt
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from game.engine.moves import End, Play
from game.narration import Entry
from game.table import HandTile, Table
from game.templatetags.tiles import DrawnEnd, face, joined

register = template.Library()


@register.simple_tag
def hand_buttons(table: Table, chosen: HandTile | None) -> SafeString:
    hinted = table.hint and table.hint.tile
    words = _("playable"), _("just drawn")
    return joined(_held(held, held == chosen, held.tile == hinted, *words) for held in table.hand)


@register.simple_tag
def end_buttons(table: Table, ends: list[DrawnEnd], chosen: HandTile | None) -> SafeString:
    hinted = table.hint and table.hint.end
    names = {End.LEFT: _("Left end:"), End.RIGHT: _("Right end:")}
    return joined(_end(end, names[end.arm], chosen or None, end.arm == hinted) for end in ends)


@register.simple_tag
def move_log(entries: Iterable[Entry]) -> SafeString:
    """The log's items, which also tell the table's script what to animate."""
    return joined(map(_logged, entries))


@lru_cache(maxsize=4096)
def _held(held: HandTile, chosen: bool, hinted: bool, playable: str, drawn: str) -> SafeString:
    """A tile with one move plays it. Any other asks the server what next, unless a script does."""
    tile, plays = held.tile, held.plays
    submits: dict[str, object]
    if len(plays) == 1:
        submits = {"form": "move", "name": "move", "value": Play(tile, plays[0].end)}
    else:
        submits = {"form": "tap", "name": "tile", "value": tile}
    label = [str(tile), *[playable] * bool(plays), *[drawn] * held.drawn]
    attributes: dict[str, object] = {
        **submits,
        **{f"data-{end or 'lead'}": points for end, points in plays},
        "id": f"tile-{tile}",
        "aria-label": ", ".join(label),
        "data-tile": tile,
        "data-playable": bool(plays),
        "data-either": held.either,
        "data-drawn": held.drawn,
        "data-chosen": chosen and bool(plays),
        "data-hinted": hinted,
    }
    return format_html("<button{}>{}</button>", flatatt(attributes), face(tile))


@lru_cache(maxsize=4096)
def _end(end: DrawnEnd, name: str, chosen: HandTile | None, hinted: bool) -> SafeString:
    points = dict(chosen.plays).get(end.arm) if chosen else None
    attributes: dict[str, object] = {
        "id": f"end-{end.arm}",
        "data-arm": end.arm,
        "style": end.style,
    }
    if chosen and points is not None:
        attributes |= {"data-end": end.arm, "value": Play(chosen.tile, end.arm)}
    return format_html(
        '<button class="end" form="move" name="move"{}>'
        '<span class="unseen-text">{} </span><b>{}</b> <i>{}</i></button>',
        flatatt({**attributes, "disabled": points is None, "data-hinted": hinted}),
        name,
        end.number,
        f"+{points}" if points else "",
    )


@lru_cache(maxsize=4096)
def _logged(entry: Entry) -> SafeString:
    return format_html(
        '<li data-by="{}" data-kind="{}" data-tiles="{}" data-size="{}" data-points="{}">{}</li>',
        entry.seat,
        entry.kind,
        " ".join(map(str, entry.tiles)),
        entry.size,
        entry.points,
        entry.text,
    )
