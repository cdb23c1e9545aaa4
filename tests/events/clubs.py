"""An organiser and their entrants, through Django's test client."""

from game.models import Event
from tests.visitor import Page, Visitor

NAMES = ["Ana", "Luis", "Marisol", "Dev", "Zoë", "Wilfredo de la Cruz", "Nia", "João"]


class Organiser(Visitor):
    def make(self, **fields):
        answer = self.post("/events/", {"name": "Club", "mode": "block", "stages": 2, **fields})
        self.page = answer.get("Location")
        return answer

    def do(self, route, **fields):
        return self.post(self.page + route, fields)

    def start_stage(self, number):
        assert self.do("stage/", stage=number).status_code == 302
        return self.results["stages"][-1]

    def give(self, stage, table, *scores):
        return self.do("result/", stage=stage, table=table, scores=scores)

    def entered(self, name, **fields):
        visitor = Visitor()
        assert visitor.post(self.page + "join/", {"name": name, **fields}).status_code == 302
        return visitor

    def seated(self, people, stage=1):
        """Start a stage, and send everyone to the table that the event's page calls them to."""
        self.start_stage(stage)
        for each in people:
            each.url = each.get(self.page + "news/").json()["table"]
        return people

    def member(self, name):
        return self.event.members.get(name=name).pk

    @property
    def event(self):
        return Event.objects.get(pk=self.page.split("/")[2])

    @property
    def results(self):
        return self.get(self.page + "results.json").json()

    @property
    def standings(self):
        """Wins, margin and points by name, the leader first."""
        results = self.results
        names = {each["id"]: each["name"] for each in results["entrants"]}
        return {names[row.pop("id")]: tuple(row.values()) for row in results["standings"]}

    @property
    def text(self):
        return Page(self.get(self.page)).text


def organiser(**fields):
    host = Organiser()
    assert host.make(**fields).status_code == 302
    return host


def online(count=2, **fields):
    host = organiser(**fields)
    return host, [host.entered(name) for name in NAMES[:count]]


def real(count=4, **fields):
    host = organiser(tiles="real", **fields)
    names = NAMES[:count] if count <= len(NAMES) else [f"P{n}" for n in range(count)]
    assert host.do("entrants/", names="\n".join(names)).status_code == 302
    return host


def refused(answer, status, words):
    assert (answer.status_code, words in Page(answer).text) == (status, True), Page(answer).text
