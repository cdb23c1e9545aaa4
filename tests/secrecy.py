"""Checking that a page gives no hidden tile away."""

import re


def tiles_shown(html):
    """Every tile that a page names or draws, high half first."""
    named = re.findall(r"(?<![\w.-])([0-6])-([0-6])(?![\w.-]\w)", re.sub(r' d="[^"]*"', "", html))
    drawn = re.findall(r'href="#p(\d)"/><use href="#p(\d)"', html)
    return {"-".join(sorted(pair, reverse=True)) for pair in named + drawn}


def check_secret(page, current, seat=0):
    state = current.state
    if current.match.finished:
        return
    others = {tile for hand in state.hands for tile in hand} - set(state.hands[seat])
    hidden = {*state.boneyard, *(() if state.outcome else others)}
    assert tiles_shown(page.html).isdisjoint(map(str, hidden))
    assert tiles_shown(page.html) >= set(map(str, state.hands[seat]))
    assert current.salt not in page.html
