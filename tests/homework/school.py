"""A lasting class driven through its routes, with no server."""

from game.models import Game
from game.play.queries.games import load_match
from game.sim.course import CHAPTERS, chapter_positions, exercise_numbers
from game.sim.exercises import answers
from game.sim.notation import letters
from game.sim.opponents import perfect_candidates
from game.sim.puzzles import run_puzzle
from tests.events.classroom import ok
from tests.groups.school import School
from tests.learn.support import draw, save, won_from
from tests.support.people import Person

DUE = "2090-01-15"


class SchoolClass(School):
    """With each pupil at a device of their own."""

    def __init__(self, *names, teacher=None, name="7B"):
        super().__init__("\n".join(names), teacher or Person().signed_up(f"Head of {name}"), name)
        self.devices = {each: self.seat(each) for each in names}
        self.ids = {each: pupil["id"] for each, pupil in self.pupils().items()}

    def try_to_set(self, kind, **more):
        return self.teacher.api(f"groups/{self.id}/tasks", **{"kind": kind, "due": DUE, **more})

    def set(self, kind, **more):
        return ok(self.try_to_set(kind, **more))["id"]

    def grid(self):
        return ok(self.teacher.get(f"/api/groups/{self.id}/progress"))

    def row(self, name):
        return next(each for each in self.grid()["pupils"] if each["name"] == name)

    def done(self, name):
        return [(each["done"], each["of"]) for each in self.row(name)["tasks"]]


def solve_exercises(person, chapter, count=None):
    for number in exercise_numbers(chapter)[:count]:
        step, position = CHAPTERS[chapter][number - 1], chapter_positions(chapter)[number - 1]
        lines = " ".join(map(letters, answers(step.task, position)[0]))
        save(person, "course", chapter=chapter, number=number, solution=lines)


def solve_puzzle(person, grade, number, trail=""):
    solution = won_from(run_puzzle(grade, number).position)
    save(person, "run", grade=grade, number=number, trail=trail, solution=solution)


def beat_ai(person, level, *, with_hint=False, **options):
    """With perfect play, moving second."""
    game = ok(person.api("games", mode="practice", level=level, seat=1, **options))["id"]
    if with_hint:
        ok(person.get(f"/api/games/{game}/hint"))
    while not (match := load_match(game)).is_over:
        draw(game, perfect_candidates(match.position)[0])
    assert Game.objects.get(pk=game).loser == 0
    return game
