"""What a result does to a stored rating, and who is on a board. Nothing here queries."""

from datetime import datetime, timedelta
from typing import Literal

from game.models import Player, Rating, RatingChange
from game.ratings import glicko
from game.ratings.glicko import Estimate

Board = Literal["people", "bots"]

MOST_RESULTS_A_DAY = 10
"""Between the same two, over all variants, in any 24 hours."""
RESULTS_TO_BE_LISTED = 10
ACTIVE_DAYS = 30

DAY = timedelta(days=1)
LOOK_BACK = 30 * DAY
"""How far back moderators see pairs, and results that did not count are kept."""


def new_rating(player: int, variant: str) -> Rating:
    return Rating(player_id=player, variant=variant, **Estimate()._asdict())


def estimate_at(stored: Rating, now: datetime) -> Estimate:
    estimate = Estimate(stored.rating, stored.deviation, stored.volatility)
    if stored.played_at is None:
        return estimate
    return glicko.after_idling(estimate, (now - stored.played_at) / DAY)


def count_result(stored: Rating, side: RatingChange, opponent: Estimate) -> None:
    """Changes `stored` without saving it. Each result is a rating period of its own."""
    assert side.score is not None
    after = glicko.after_period(estimate_at(stored, side.made_at), [(opponent, side.score)])
    stored.rating, stored.deviation, stored.volatility = after
    stored.played_at = max(side.made_at, stored.played_at or side.made_at)
    stored.results += 1
    stored.results_against_people += side.is_against_person


def results_towards_board(stored: Rating, player: Player) -> int:
    return stored.results if player.is_bot else stored.results_against_people


def place_on_board(stored: Rating, player: Player) -> None:
    """Sets `board` and `listed_until`, without saving."""
    stored.board, stored.listed_until = "", None
    results = results_towards_board(stored, player)
    if player.is_barred or results < RESULTS_TO_BE_LISTED or stored.played_at is None:
        return
    days = glicko.days_until_provisional(estimate_at(stored, stored.played_at))
    if days > 0:
        stored.board = "bots" if player.is_bot else "people"
        stored.listed_until = stored.played_at + min(days, ACTIVE_DAYS) * DAY
