"""A visitor to the site, through Django's test client and the page hooks."""

import html
import json
import re
from html.parser import HTMLParser

from django.test import Client

from game.models import Match
from stats.models import Player
from stats.players import GUEST
from tests.matches import latest_round, staged


class Page(HTMLParser):
    def __init__(self, response):
        super().__init__()
        # A tile's name is in a span of its own, so that it does not break.
        self.html = re.sub(r'<span class="whole">(.*?)</span>', r"\1", response.content.decode())
        self.response, self.elements = response, []
        self.feed(self.html)

    def handle_starttag(self, tag, attrs):
        self.elements.append(dict(attrs))

    def having(self, attribute):
        return [element for element in self.elements if attribute in element]

    def __getitem__(self, hook):
        (table,) = self.having("data-table")
        return table[f"data-{hook}"]

    @property
    def script(self):
        """The steps that the page is to play out."""
        return json.loads(re.search(r'<script id="steps"[^>]*>(.*?)</script>', self.html)[1])

    @property
    def text(self):
        return " ".join(
            html.unescape(re.sub(r"<script.*?</script>|<[^>]*>", " ", self.html)).split()
        )

    @property
    def moves(self):
        """Every move that the page offers."""
        plays = [
            f"{tile['data-tile']} {end}".removesuffix(" lead")
            for tile in self.having("data-playable")
            for end in ("lead", "left", "right", "up", "down")
            if f"data-{end}" in tile
        ]
        return plays + [control["data-action"] for control in self.having("data-action")]


class Visitor(Client):
    def start(self, mode="draw", level="normal", target=50, **more):
        response = self.post("/play/", {"mode": mode, "level": level, "target": target, **more})
        self.url = response["Location"]
        return self.look()

    def become_guest(self):
        player, session = Player.objects.create(), self.session
        session[GUEST] = player.pk
        session.save()
        return player

    def look(self, route="", htmx=False):
        return Page(self.get(self.url + route, headers={"HX-Request": "true"} if htmx else {}))

    def send(self, route, **fields):
        fields.setdefault("seq", self.match.seq)
        return Page(self.post(self.url + route, fields, headers={"HX-Request": "true"}))

    def move(self, move, **fields):
        return self.send("move/", move=move, **fields)

    @property
    def match(self):
        return Match.objects.get(pk=self.url.split("/")[2])

    @property
    def round(self):
        return latest_round(self.match.pk)


def seated_at(record, moves=None, friends=False):
    """Seat 0's visitor at a staged record, and seat 1's too between friends."""
    visitors = [Visitor() for _ in range(1 + friends)]
    current = staged(record, *(visitor.become_guest() for visitor in visitors), moves=moves)
    for visitor in visitors:
        visitor.url = current.match.get_absolute_url()
    return visitors if friends else visitors[0]
