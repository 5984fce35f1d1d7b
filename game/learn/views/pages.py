"""The teaching pages that need something from the rules."""

from typing import Any, NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from game.learn.positions import snapshot
from game.play.views.variants import DESCRIPTIONS, describe, rules_for_browser
from game.sim.notation import letters, read_game
from game.sim.puzzles import catalogue
from game.sim.variants import BIG, BOARDS, CLASSIC, EXACT_VARIANTS, THREE_PLAYERS

LESSON = {
    "crossing": "AC EF AD DF",
    "mixed": "AC EF AD DF BE BF",
    "endgame": "AB AC AD AE BC BE CE DE CF EF",
}
"""The positions of the lesson's set steps."""

_PENCIL_LINES = " ".join(f"{letters(line)}g" for line in CLASSIC.lines)


class Sheet(NamedTuple):
    name: Promise | str
    dots: int
    boards: int
    lines: str = ""


SHEETS = {
    "pencil": Sheet(_("Pencil lines"), CLASSIC.dots, 6, _PENCIL_LINES),
    "dots": Sheet(_("Dots only"), CLASSIC.dots, 6),
    "17": Sheet(_("17 dots"), THREE_PLAYERS.dots, 1),
    "18": Sheet(_("18 dots"), BIG.dots, 1),
}


def how_to_play_context() -> dict[str, Any]:
    return {"variants": DESCRIPTIONS.values()}


@require_safe
def how_to_play(request: HttpRequest) -> HttpResponse:
    return render(request, "learn/how_to_play.html", how_to_play_context())


@require_safe
def lesson(request: HttpRequest) -> HttpResponse:
    positions = {name: snapshot(read_game(CLASSIC, text)) for name, text in LESSON.items()}
    return render(request, "learn/lesson.html", {"page": positions})


@require_safe
def analysis(request: HttpRequest) -> HttpResponse:
    """The page reads its position from the address, and asks the API about it."""
    asked = BOARDS.get(request.GET.get("variant", ""), CLASSIC)
    variants = list(EXACT_VARIANTS.values()) if asked is CLASSIC else [asked]
    context = {
        "about": describe(asked),
        "variants": list(map(describe, variants)),
        "page": {
            "rules": {variant.id: rules_for_browser(variant) for variant in variants},
            "seats": {
                variant.id: [variant.seat_at(ply) for ply in range(len(variant.lines))]
                for variant in variants
            },
        },
    }
    return render(request, "learn/analysis.html", context)


def puzzles_context(*, daily: bool, **page: object) -> dict[str, Any]:
    sizes = {grade: len(positions) for grade, positions in catalogue().items()}
    return {"daily": daily, "page": {"daily": daily, "sizes": sizes, **page}}


@require_safe
def puzzles(request: HttpRequest, daily: bool) -> HttpResponse:
    return render(request, "learn/puzzles.html", puzzles_context(daily=daily, now=timezone.now()))


@require_safe
def sheets(request: HttpRequest) -> HttpResponse:
    chosen = request.GET.get("board", "pencil")
    if chosen not in SHEETS:
        raise Http404
    sheet = SHEETS[chosen]
    context = {"sheets": SHEETS, "chosen": chosen, "sheet": sheet, "boards": range(sheet.boards)}
    return render(request, "learn/sheets.html", context)
