"""A tournament driven through its routes, with no server: the test does the runner's work."""

from django.db import transaction

from game.events.actions.control import follow_the_clock
from game.events.actions.pair import plan_games, store_games
from game.events.queries import events_due
from tests.events.classroom import Classroom, code_of, ok

NAMES = ("Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")


def run_events():
    for code, is_time in events_due():
        if is_time:
            follow_the_clock(code)
        plan = plan_games(code)
        with transaction.atomic():
            store_games(code, plan)


class Tournament(Classroom):
    """Its players are seeded in the order of `NAMES`."""

    def __init__(self, format, size, **options):
        options = {"format": format, "seeding": "host", **options}
        super().__init__(*NAMES[:size], kind="tournament", **options)

    @classmethod
    def final_of(cls, room, **order):
        final = cls.__new__(cls)
        final.host, final.pupils = room.host, room.pupils
        final.code = room.control("final", **order)["final"]
        return final

    def control(self, do, who=None, **body):
        super().control(do, who, **body)
        run_events()
        return self.state()

    def refusal(self, do, **body):
        return code_of(self.post(self.host, "control", do=do, **body))

    def names(self):
        state = self.state()
        return {each["id"]: each["name"] for each in state["members"] + state["former"]}

    def line_up(self, round=0):
        """Of the round with this number, or else the latest."""
        names, pairings = self.names(), self.state()["rounds"][round - 1]
        return ["-".join(names[member] for member in each["members"]) for each in pairings]

    def pairing(self, name, round=0):
        own, pairings = self.stored(name).pk, self.state()["rounds"][round - 1]
        return next(each for each in pairings if own in each["members"])

    def lose(self, *names):
        for name in names:
            super().lose(name)
            run_events()

    def beat(self, *losers):
        """Each loses both games of their match."""
        for name in losers:
            self.lose(name, name)

    def enter(self, name, own, other, round=0, **more):
        pairing = self.pairing(name, round)
        is_first = pairing["members"][0] == self.stored(name).pk
        points = [own, other] if is_first else [other, own]
        response = self.post(
            self.host, "control", do="result", pairing=pairing["id"], points=points, **more
        )
        run_events()
        return response

    def column(self, field):
        return {each["name"]: each[field] for each in self.state()["members"]}

    def choose(self, name, starts):
        ok(self.post(name, "choose", starts=starts))
        run_events()


def begun(format, size, **options):
    tournament = Tournament(format, size, **options)
    tournament.control("start")
    return tournament
