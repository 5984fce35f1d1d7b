"""Audits paired games, and the ratings against the rated matches that are stored."""

import math
from collections import Counter
from collections.abc import Iterator

from tests.faults.event_checker import check_one_game_at_a_time
from tests.faults.ledger import StoredGame, StoredRating, StoredResult

_FIRST_RATING = 1500


def check_ratings(
    ratings: list[StoredRating], results: list[StoredResult], stored: dict[str, StoredGame]
) -> list[str]:
    """A sentence for each broken promise."""
    return [
        *_check_pairing(stored),
        *_check_results(results, stored),
        *_check_sums(ratings, results),
    ]


def _check_pairing(stored: dict[str, StoredGame]) -> Iterator[str]:
    in_order = sorted(stored.items(), key=lambda item: item[1].created_at)
    paired = {game_id: game for game_id, game in in_order if game.mode == "paired"}
    for player in {player for game in paired.values() for player in game.players}:
        own = {game_id: game for game_id, game in paired.items() if player in game.players}
        yield from (f"player={player} {problem}" for problem in check_one_game_at_a_time(own))


def _check_results(results: list[StoredResult], stored: dict[str, StoredGame]) -> Iterator[str]:
    owed: Counter[tuple[int | None, str, float]] = Counter()
    for game_id, game in stored.items():
        if game.terms.get("rated") and game.view.loser is not None and not game.next_id:
            wins = [won + (seat != game.view.loser) for seat, won in enumerate(game.score)]
            for seat, player in enumerate(game.players):
                lead = wins[seat] - wins[1 - seat]
                owed[player, game_id, 0.5 if lead == 0 else float(lead > 0)] += 1
    found: Counter[tuple[int | None, str, float]] = Counter(result[:3] for result in results)
    for problem, sides in (
        ("has no result", owed - found),
        ("has a result too many", found - owed),
    ):
        yield from (f"game={game_id} {problem} for player={player}" for player, game_id, _ in sides)
    yield from (f"game={each.game} was never applied" for each in results if each.step is None)


def _check_sums(ratings: list[StoredRating], results: list[StoredResult]) -> Iterator[str]:
    stored = {each.player_id: each for each in ratings}
    for player in {*stored, *(result.player_id for result in results)}:
        points = [
            each.points for each in results if (each.player_id, each.kind) == (player, "result")
        ]
        _, rating, count = stored.get(player, (player, _FIRST_RATING, 0))
        if count != len(points) or not math.isclose(rating, _FIRST_RATING + sum(points)):
            yield f"player={player} has a rating that is not the sum of their results"
