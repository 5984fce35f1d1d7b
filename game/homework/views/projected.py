"""Pages for the classroom's wall. None of them holds a pupil's name."""

from typing import NamedTuple, Self

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.crypto import salted_hmac
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.common.wording import listed
from game.groups.views.frame import teachers_page
from game.homework.access import taught_task
from game.homework.queries.grid import commonest_mistakes
from game.homework.queries.tasks import everyones_progress
from game.learn.guard import reveal
from game.models import Group, Mistake
from game.players.actions.sit import guard_controls
from game.sim.exercises import winning_lines
from game.sim.notation import letters, read_game, write_game
from game.sim.position import Position
from game.sim.variants import CLASSIC


class Problem(NamedTuple):
    """A class's mistake as a question. Whoever is to move is orange."""

    mistake: Mistake
    position: Position

    @classmethod
    def of(cls, mistake: Mistake) -> Self:
        return cls(mistake, read_game(CLASSIC, mistake.moves))

    @property
    def picture(self) -> str:
        turn = self.position.turn
        return " ".join(f"{letters((a, b))}{colour ^ turn}" for a, b, colour in self.position.moves)

    @property
    def lines(self) -> list[str]:
        """Orange's and then Blue's, for a screen reader."""
        drawn = self.picture.split()
        return [" ".join(line[:2] for line in drawn if line[2] == pen) for pen in "01"]

    @property
    def analysis_query(self) -> str:
        return f"moves={write_game(self.position, '-')}{'&first=blue' * self.position.turn}"


@teachers_page
def position(request: HttpRequest, group: Group, mistake: int) -> HttpResponse:
    problem = Problem.of(get_object_or_404(group.mistakes, pk=mistake))
    winning = []
    if "answer" in request.GET:
        reveal(request, problem.position, ask_first=True)
        winning = [letters(line) for line in winning_lines(problem.position)]
    context = {
        "group": group,
        "problem": problem,
        "picture": " ".join([problem.picture, *(f"{line}g!" for line in winning)]),
        "winning": listed(winning) if winning else "",
        "count": len(winning),
        "others": commonest_mistakes(group),
    }
    return render(request, "homework/position.html", context)


@never_cache
@require_safe
def answers(request: HttpRequest, task_id: int) -> HttpResponse:
    """All of them, or with `chosen` only those of each `player`."""
    task = taught_task(request, task_id)
    guard_controls(request)
    if task.kind != "question":
        raise Http404
    chosen = request.GET.getlist("player") if "chosen" in request.GET else None
    texts = [
        own.answer
        for _name, player, own in everyones_progress(task)
        if own.answer and (chosen is None or str(player) in chosen)
    ]
    # The order of the register, or of handing in, would give the writers away.
    texts.sort(key=lambda text: salted_hmac("answers", text).digest())
    return render(request, "homework/answers.html", {"task": task, "answers": texts})
