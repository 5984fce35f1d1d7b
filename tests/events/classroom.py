"""An event driven through its routes, with no server: the test does the runner's rounds."""

from django.db import transaction

from game.events.actions.pair import plan_games, store_games
from game.models import Member
from game.play.actions.sweep import sweep_game
from tests.support.people import Person

FIVE_DOTS = {"activity": "five-dots", "solution": "0110011010"}


def ok(response):
    assert response.status_code == 200, response.content
    return response.json()


def code_of(response):
    assert response.status_code >= 400, response.content
    return response.json()["error"]["code"]


class Classroom:
    def __init__(self, *names, kind="class", host=None, **options):
        self.host = host or Person()
        self.code = ok(self.host.api("events", kind=kind, name="7B", **options))["code"]
        self.pupils = {}
        for name in names:
            self.pupils[name] = Person()
            ok(self.post(self.pupils[name], "join", name=name))

    def post(self, person, route, **body):
        return self.pupils.get(person, person).api(f"events/{self.code}/{route}", **body)

    def control(self, do, who=None, **body):
        member = {"member": self.stored(who).pk} if who else {}
        return ok(self.post(self.host, "control", do=do, **member, **body))

    def state(self, person=None, **query):
        asker = self.pupils.get(person, person) or self.host
        return ok(asker.get(f"/api/events/{self.code}", query))

    def member(self, name):
        state = self.state()
        return next(each for each in state["members"] + state["removed"] if each["name"] == name)

    def stored(self, name):
        """For an id to act on, at a tenth of the cost of asking for the whole event."""
        return Member.objects.get(event=self.code, name=name)

    def pair(self, *present):
        """One round, after a request from each of these pupils, or from all."""
        for name in present or self.pupils:
            self.state(name)
        plan = plan_games(self.code)
        with transaction.atomic():
            store_games(self.code, plan)
        return [tuple(place and place.name for place in pair) for pair in plan]

    def game_id(self, name):
        member = self.stored(name)
        return member.game or member.last_game

    def game(self, name):
        return ok(self.host.get(f"/api/games/{self.game_id(name)}"))

    def send(self, name, type, **fields):
        return self.pupils[name].api(f"games/{self.game_id(name)}/messages", type=type, **fields)

    def to_move(self, name):
        game = self.game(name)
        return game["seats"][game["turn"]]["name"]

    def draw(self, name, *lines):
        """Draws each line in this pupil's game, as whoever is to move."""
        for line in lines:
            game = self.game(name)
            mover = game["seats"][game["turn"]]["name"]
            ok(self.send(mover, "move", ply=len(game["moves"]), line=line))

    def lose(self, name):
        ok(self.send(name, "resign"))

    def ready(self, *names):
        for name in names or self.pupils:
            ok(self.post(name, "ready", ready=True))

    def sweep(self, name):
        sweep_game(self.game_id(name))
        return self.game(name)

    def scores(self):
        return {each["name"]: (each["wins"], each["losses"]) for each in self.state()["members"]}


def started(*names, **options):
    room = Classroom(*names, **options)
    room.control("start")
    room.pair()
    return room
