"""The rating boards, and what a match did to its players' ratings."""

from typing import Any, Literal

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Query, Router
from pydantic import BaseModel, Field

from game.common.shapes import TwoSeatVariantId
from game.models import RatingChange
from game.play.queries.games import load_match
from game.play.topics import GAMES
from game.players.actor import current_player_id
from game.ratings.glicko import Estimate
from game.ratings.queries import boards
from game.ratings.queries.current import estimates_of, explain
from game.ratings.rules import Board
from game.referee import series
from game.referee.match import Match, Seat
from game.sim.house_bots import HOUSE_BOTS
from game.sim.variants import TWO_SEAT_VARIANTS

router = Router(tags=["ratings"])


class RatingsQuery(BaseModel):
    variant: TwoSeatVariantId = "classic"
    board: Board = "people"
    page: int = Field(1, ge=1)


class RatedPlayer(BaseModel):
    rank: int
    name: str
    rating: int
    results: int


class RatingBoard(BaseModel):
    entries: list[RatedPlayer]
    pages: int


class SeatRating(BaseModel):
    rating: int = Field(description="Just after this match if it counted, and otherwise now.")
    provisional: bool
    change: int | None


class MatchRatings(BaseModel):
    status: Literal["unfinished", "waiting", "rated", "unrated"] = Field(
        description="`waiting` lasts about a second: the result is stored, but not yet applied."
    )
    reason: str | None = Field(description="Why a rated match did not count.")
    seats: list[SeatRating | None] = Field(description="Null for a seat that can have no rating.")


@router.get("/ratings", response=RatingBoard)
def read_ratings(request: HttpRequest, query: Query[RatingsQuery]) -> dict[str, Any]:
    """The best 1,000 established players who were active lately, 25 to a page."""
    page = boards.read_page(query.board, query.variant, query.page)
    return {"entries": [row._asdict() for row in page.rows], "pages": page.pages}


@router.get("/games/{game_id}/ratings", response=MatchRatings)
def read_match_ratings(request: HttpRequest, game_id: str) -> dict[str, Any]:
    """The players' ratings and, in a rated match's last game, how it changed them."""
    match = load_match(game_id)
    GAMES.require_may_follow(match, current_player_id(request))
    sides = RatingChange.objects.exclude(game="").filter(game=match.id)
    changes: dict[int | None, RatingChange] = {side.player_id: side for side in sides}
    status, reason = _status(match, next(iter(changes.values()), None))
    seats = [
        _after(changes[seat.player])
        if status == "rated" and seat.player in changes
        else _as_of_now(match, seat)
        for seat in match.seats
    ]
    return {"status": status, "reason": reason, "seats": seats}


def _status(match: Match, side: RatingChange | None) -> tuple[str, str | None]:
    if not match.terms.rated:
        return "unrated", None
    if not series.is_match_over(match):
        return "unfinished", None
    if side is None:
        return "unrated", _("The match was called off.") if match.loser is None else None
    if side.step is None:
        return "waiting", None
    reason = explain(side.kind)
    return "unrated" if reason else "rated", reason


def _after(side: RatingChange) -> SeatRating:
    rating, before = round(side.rating), round(side.rating - side.points)
    is_provisional = Estimate(side.rating, side.deviation).is_provisional
    return SeatRating(rating=rating, provisional=is_provisional, change=rating - before)


def _as_of_now(match: Match, seat: Seat) -> SeatRating | None:
    variant = match.variant.id
    if variant not in TWO_SEAT_VARIANTS:
        return None
    if seat.kind == "ai" and match.terms.house_bot:
        fixed = HOUSE_BOTS[match.terms.house_bot].rating(variant)
        return SeatRating(rating=fixed, provisional=False, change=None)
    # In an event nobody shows as an account, so a rating cannot give away who they are.
    if seat.player is None or not seat.has_account:
        return None
    now = estimates_of(seat.player).get(variant, Estimate())
    return SeatRating(rating=round(now.rating), provisional=now.is_provisional, change=None)
