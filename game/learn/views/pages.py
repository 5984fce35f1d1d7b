"""The teaching pages that need something from the rules."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from game.learn.positions import snapshot
from game.play.views.variants import DESCRIPTIONS, describe, rules_for_browser
from game.sim.notation import read_game
from game.sim.puzzles import catalogue
from game.sim.variants import BOARDS, CLASSIC, EXACT_VARIANTS

LESSON = {
    "crossing": "AC EF AD DF",
    "mixed": "AC EF AD DF BE BF",
    "endgame": "AB AC AD AE BC BE CE DE CF EF",
}
"""The positions of the lesson's set steps."""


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
