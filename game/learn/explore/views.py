"""The explore page, and the teacher's plan for an investigation on it."""

from collections.abc import Mapping
from functools import cache
from itertools import product
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.learn.explore.findings import Finding, evidence_of, finding, guesses_of
from game.learn.explore.picker import DOTS, board_with_id, full_id
from game.learn.explore.table import is_working, rows_like
from game.live.clock import service_clock
from game.play.queries.fair_play import FairPlay
from game.play.queries.games import as_matches, games_of
from game.play.state import state_for
from game.play.views.variants import describe, rules_for_browser
from game.players.actor import current_player_id
from game.referee.seating import blank_game
from game.sim.notation import letters
from game.sim.position import Position
from game.sim.shapes import SHAPES
from game.sim.solver import solver_for
from game.sim.variants import BOARDS, CLASSIC, GOALS, Variant, board

_FIRST_BOARD = "5-avoid-triangle"
"""One dot short of Sim, where a game can be drawn."""


@never_cache
@require_safe
def explore(request: HttpRequest, board_id: str = _FIRST_BOARD) -> HttpResponse:
    """The script reads this page again for each board and each guess, and swaps its parts."""
    if (chosen := board_with_id(board_id)) is None:
        raise Http404
    player = current_player_id(request)
    guesses = guesses_of(player)

    def look_up(each: Variant) -> Finding | None:
        return finding(each, guesses[each.id]) if each.id in guesses else None

    rows = rows_like(chosen, look_up)
    found = next(cell.finding for row in rows for cell in row.cells if cell.board is chosen)
    is_exact = found and found.solution and chosen.has_exact_analysis
    # A player could follow it line by line.
    shows_game = is_exact and not FairPlay(player, chosen).is_guarding
    onward = _next_board(chosen, guesses)
    context = {
        "board": chosen,
        "board_id": full_id(chosen),
        "about": describe(chosen),
        "evidence": evidence_of(player, chosen),
        "finding": found,
        "perfect_game": _perfect_game(chosen) if shows_game else "",
        "onward": onward and {"id": full_id(onward), "name": describe(onward).name},
        "rows": rows,
        "tabs": _tabs(chosen),
        "is_working": is_working(rows),
        "found_count": len(guesses),
        "board_count": len(BOARDS),
        "page": _games(chosen, player),
    }
    return render(request, "explore/page.html", context)


def _games(chosen: Variant, player: int | None) -> dict[str, Any]:
    """A blank board, which is stored nowhere, and any game that the player left on this one."""
    now, blank = service_clock.reading(), blank_game("practice", chosen, player or 0)
    practice = games_of(player or 0).filter(variant=chosen.id, mode="practice", start_ply=0)
    latest = as_matches(practice.order_by("-created_at")[:1]) if player else []
    unfinished = [state_for(game, now, player) for game in latest if not game.is_over]
    return {
        "id": full_id(chosen),
        "rules": rules_for_browser(chosen),
        "blank": state_for(blank, now, player or 0),
        "unfinished": unfinished[0] if unfinished else None,
    }


@cache
def _perfect_game(solved: Variant) -> str:
    """As lines for the `diagram` tag."""
    game = Position.start(solved)
    while verdicts := solver_for(solved).analyse(game):
        game = game.play(*max(verdicts, key=lambda line: verdicts[line].merit))
    marked = game.closed_lines
    return " ".join(f"{letters((a, b))}{pen}{'!' * ((a, b) in marked)}" for a, b, pen in game.moves)


def _next_board(chosen: Variant, guesses: Mapping[str, str]) -> Variant | None:
    """The nearest one with no guess yet: one more dot if it can be, and the same shape next."""

    def distance(other: Variant) -> tuple[int, ...]:
        return (
            other.shares_colours != chosen.shares_colours,
            other.goal != chosen.goal,
            other.shape is not chosen.shape,
            list(SHAPES).index(other.shape.id),
            (other.dots - chosen.dots) % len(DOTS) if other.shape is chosen.shape else other.dots,
        )

    unknown = [each for each in BOARDS.values() if each.id not in guesses and each is not chosen]
    return min(unknown, key=distance, default=None)


def _tabs(chosen: Variant) -> dict[str, str]:
    """The same dots and shape in each of the four tables, by id."""
    names = (_("Avoid"), _("Make"), _("Avoid, one pen"), _("Make, one pen"))
    kinds = product((False, True), GOALS)
    boards = (board(chosen.dots, goal, chosen.shape.id, one_pen) for one_pen, goal in kinds)
    return dict(zip(map(full_id, boards), names, strict=True))


@never_cache
@require_safe
def investigation(request: HttpRequest) -> HttpResponse:
    """The answers are left out until they are asked for, since the plan may be on a projector."""
    shapes = ("triangle", "square") if "answers" in request.GET else ()
    rows = rows_like(CLASSIC, finding, shapes, columns=range(4, 8))
    response = render(request, "explore/investigation.html", {"rows": rows, "board": CLASSIC})
    if is_working(rows):
        response["Refresh"] = "3"
    return response
