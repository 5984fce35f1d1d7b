"""The course's pages."""

from typing import NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from game.learn.course.lessons import CHAPTER_NAMES, Wording
from game.learn.queries.finale import WINS_NEEDED, finale_wins
from game.learn.queries.progress import solved_in_course
from game.players.actor import current_player_id
from game.sim.course import CHAPTERS, Chapter, exercise_numbers

_DIAGRAMS = {
    "poison": "AC0 AE0 CEp BD1",
    "counting": "AB0 AC0 DE1 DF1 BEg! CFg! ADg!",
    "both": "AB0 CD0 EF1 BC1 ADg!",
    "endgame": "AB0 AC1 AD0 AE1 BC0 BE1 CE0 DE1 CF0 EF1 CDg!",
    "room": "AB0 BC0 DE1 ADg! CDg! CFg! AFg!",
    "rules": "AB1 AC0 BD1 CDg! BCg ADg",
    "coach": "AB1 BC0 CD1 AD0! DE1",
}


class Entry(NamedTuple):
    name: Wording
    url: str
    diagram: str
    solved: list[bool]
    """For each of its exercises."""

    @property
    def is_done(self) -> bool:
        return all(self.solved)


def _contents(player: int | None) -> list[Entry]:
    solved = solved_in_course(player)
    chapters = [
        Entry(
            CHAPTER_NAMES[name],
            reverse("chapter", args=[name]),
            _DIAGRAMS[name],
            [f"{name}/{number}" in solved for number in exercise_numbers(name)],
        )
        for name in CHAPTERS
    ]
    name = Wording(_("A coached game"), _("Play the rules, with a word on each of your lines."))
    return [*chapters, Entry(name, reverse("coach"), _DIAGRAMS["coach"], ["coach" in solved])]


@require_safe
def contents(request: HttpRequest) -> HttpResponse:
    player = current_player_id(request)
    entries, wins = _contents(player), finale_wins(player)
    context = {
        "entries": entries,
        "next": next((entry for entry in entries if not entry.is_done), None),
        "has_begun": any(any(entry.solved) for entry in entries),
        "wins": wins,
        "needed": WINS_NEEDED,
        "finale": [number < wins for number in range(WINS_NEEDED)],
    }
    return render(request, "learn/course.html", context)


@require_safe
def chapter(request: HttpRequest, name: Chapter) -> HttpResponse:
    if name not in CHAPTERS:
        raise Http404
    player, index = current_player_id(request), list(CHAPTERS).index(name)
    entry, following = _contents(player)[index : index + 2]
    exercises = exercise_numbers(name)
    page = {
        "chapter": name,
        "steps": len(CHAPTERS[name]),
        "exercises": exercises,
        "solved": [
            each for each, is_solved in zip(exercises, entry.solved, strict=True) if is_solved
        ],
    }
    context = {"entry": entry, "following": following, "has_sets": name in ("room", "rules")}
    return render(request, "learn/chapter.html", {**context, "page": page})
