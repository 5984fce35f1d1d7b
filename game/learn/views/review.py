"""The review of a finished game: the solver's verdicts on a solved board, else a replay."""

from dataclasses import asdict

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game.common.slow_queue import slow
from game.learn.guard import Guard
from game.learn.queries.chances import chances_of
from game.learn.queries.missed_wins import missed_wins_in
from game.learn.views.commentary import Commentator
from game.learn.views.review_steps import Step, review_steps
from game.play.exact import is_solved_for
from game.play.views.variants import describe
from game.play.visible import visible_match
from game.players.actor import current_player_id
from game.sim.variants import CLASSIC


def _first_shown(steps: list[Step], voice: Commentator) -> int:
    """The reader's last missed win or draw, or else the last line that changed the winner."""
    match = voice.match
    own = None if voice.own_seat is None else chances_of(match, voice.own_seat)
    missed = [min(line, match.position.ply) for line in own.missed] if own else []
    turns = [ply for ply, step in enumerate(steps) if step.mark in ("threw", "loose")]
    own_turns = [ply for ply in turns if match.variant.seat_at(ply - 1) == voice.own_seat]
    shown = [ply for ply in missed if steps[ply].better] or own_turns or turns
    return shown[-1] if shown else match.position.ply


def _chances(voice: Commentator) -> dict[str, object]:
    match = voice.match
    seats = match.people if voice.own_seat is None else [voice.own_seat]
    counted = {seat: chances for seat in seats if (chances := chances_of(match, seat))}
    has_puzzles = match.variant is CLASSIC and any(
        any(missed_wins_in(match, chances))
        for seat, chances in counted.items()
        if seat == voice.own_seat
    )
    sentences = [voice.chances(seat, chances) for seat, chances in counted.items()]
    return {"sentences": sentences, "has_puzzles": has_puzzles}


@slow("study")
@require_safe
def review(request: HttpRequest, game_id: str) -> HttpResponse:
    match, player = visible_match(request, game_id), current_player_id(request)
    if match.status != "finished":
        return render(request, "learn/no_review.html", {"match": match}, status=409)
    seats, variant = match.seats_of(player), match.variant
    if variant.has_exact_analysis and not is_solved_for(request, variant):
        return render(request, "learn/review_soon.html", {"about": describe(variant)}, status=202)
    voice = Commentator(match, seats[0] if len(seats) == 1 else None)
    ask_first = request.GET.get("ask_first") != "false"
    steps = review_steps(voice, Guard(player, variant, ask_first=ask_first))
    is_guarded = any(step.guarded_by for step in steps)
    context = {
        "match": match,
        "about": describe(variant),
        "legend": voice.legend(),
        "is_always_drawn": all(step.is_drawn for step in steps[match.start_ply :]),
        "moments": [(ply, step) for ply, step in enumerate(steps) if step.mark],
        "is_guarded": is_guarded,
        "cast": voice.cast(),
        "chances": None if is_guarded else _chances(voice),
        "page": {
            "variant": variant.id,
            "dots": variant.dots,
            "solved": variant.has_exact_analysis,
            "charted": not variant.has_exact_analysis and variant.goal == "avoid",
            "goal": variant.goal,
            "moves": match.position.moves,
            "closed": match.position.closed,
            "closedLines": match.position.closed_lines,
            "sides": [voice.side(seat) for seat in range(variant.seats)],
            "pens": [voice.pen(colour) for colour in range(variant.colours)],
            "steps": [asdict(step) for step in steps],
            "start": _first_shown(steps, voice),
        },
    }
    return render(request, "learn/review.html", context)
