"""Chances offered and taken, worked out from stored games when they are asked for."""

from collections.abc import Sequence
from itertools import pairwise

from django.db.models import QuerySet

from game.models import Game
from game.play.queries.games import as_matches, games_of, recorded
from game.play.solutions import is_worked_out
from game.referee.match import Match
from game.sim.chances import Chances, chances_in
from game.sim.review import positions_of, winner
from game.sim.variants import CLASSIC

_FEWEST_TO_COMPARE = 6


def chances_of(match: Match, seat: int) -> Chances | None:
    """None unless the game is finished and its board is solved. It never waits for a table."""
    variant = match.variant
    if match.status != "finished" or not (variant.has_exact_analysis and is_worked_out(variant)):
        return None
    was_there = match.has_moved(seat) or match.reason == "resigned"
    return chances_in(match.position, seat, match.start_ply, match.loser if was_there else None)


def last_missed_draw(match: Match, seat: int) -> int | None:
    """The number of the line with which the seat last turned a draw into a loss."""
    steps = pairwise(positions_of(match.position)[match.start_ply :])
    slips = [
        after.ply
        for before, after in steps
        if before.turn == seat and winner(before) is None and winner(after) is not None
    ]
    return slips[-1] if slips else None


def review_url(match: Match, line: int) -> str:
    """Someone who gave up never drew that line, so then the review opens at its end."""
    return f"/g/{match.id}/review#{min(line, match.position.ply)}"


def latest_chances(games: QuerySet[Game], player: int, most: int) -> list[tuple[Match, Chances]]:
    """For those classic games in which the player held one seat, the latest first."""
    finished = games.filter(variant=CLASSIC.id, status="finished").exclude(mode="local")
    return [
        (match, chances)
        for match in as_matches(finished.order_by("-finished_at", "pk")[:most])
        if (chances := chances_of(match, match.seats_of(player)[0]))
    ]


def chances_over_time(player: int, most: int) -> list[Chances]:
    """In the latest unaided games, oldest first, less those that offered none."""
    latest = latest_chances(recorded(games_of(player)), player, most)
    return [chances for _, chances in reversed(latest) if chances.offered]


def halves_in_percent(games: Sequence[Sequence[int]]) -> list[int]:
    """The share taken in the earlier and the later half of pairs of taken and offered.

    Empty for too few games to compare.
    """
    if len(games) < _FEWEST_TO_COMPARE:
        return []
    middle = len(games) // 2
    return [
        round(100 * sum(game[0] for game in half) / sum(game[1] for game in half))
        for half in (games[:middle], games[middle:])
    ]
