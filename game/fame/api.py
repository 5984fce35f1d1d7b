"""Reading the boards and saving a streak."""

from datetime import datetime
from typing import Any

from django.http import HttpRequest
from ninja import Query, Router
from pydantic import BaseModel, Field

from game.common import limits
from game.common.shapes import answers
from game.fame.actions.save_streak import save_streak
from game.fame.queries import boards
from game.fame.queries.entries import require_ended_streak
from game.models import Entry
from game.models.standing import LAST_ENTRY, Period
from game.names.rules import MAX_NAME_LENGTH
from game.play.queries.games import load_match
from game.players.actor import acting_player, current_player, current_player_id
from game.players.queries.names import has_stand_in_name

router = Router(tags=["hall_of_fame"])


class BoardQuery(BaseModel):
    period: Period = "all"
    page: int = Field(1, ge=1)
    q: str = Field("", max_length=MAX_NAME_LENGTH)


class SaveRequest(BaseModel):
    game: str
    name: str = ""


class Ranked(BaseModel):
    rank: int
    name: str
    streak: int
    saved_at: datetime
    url: str
    account: bool


class Saved(Ranked):
    held: bool


class Board(BaseModel):
    entries: list[Ranked]
    pages: int
    yours: list[Ranked]


class EndedStreak(BaseModel):
    streak: int
    rank: int
    saved_url: str | None
    fixed_name: str | None


def _as_json(rows: list[boards.Row]) -> list[dict[str, Any]]:
    return [{**row._asdict(), "url": row.url, "account": row.account is not None} for row in rows]


@router.get("/hall-of-fame", response=answers(Board))
def read_board(request: HttpRequest, query: Query[BoardQuery]) -> dict[str, Any]:
    if query.q.strip():
        rows, pages = boards.search(query.period, query.q) if query.page == 1 else [], 1
    else:
        page = boards.read_page(query.period, query.page)
        rows, pages = page.rows, page.pages
    player = current_player_id(request)
    yours = boards.own_rows(query.period, player) if player else []
    return {"entries": _as_json(rows), "pages": pages, "yours": _as_json(yours)}


@router.post("/hall-of-fame", response=answers(Saved))
def save(request: HttpRequest, body: SaveRequest) -> Saved:
    player = acting_player(request)
    limits.SAVES_PER_PLAYER.spend(player.pk)
    entry = save_streak(player, body.game, body.name)
    return Saved(
        rank=boards.rank_for(entry.streak, entry.pk),
        name=entry.name,
        streak=entry.streak,
        saved_at=entry.saved_at,
        url=entry.get_absolute_url(),
        account=player.account_id is not None,
        held=has_stand_in_name(entry),
    )


@router.get("/games/{game_id}/streak", response=answers(EndedStreak))
def read_streak(request: HttpRequest, game_id: str) -> EndedStreak:
    """What the result card of a lost streak game shows."""
    match, player = load_match(game_id), current_player(request)
    require_ended_streak(match)
    entry = Entry.objects.filter(game=match.id).first()
    return EndedStreak(
        streak=match.round,
        rank=boards.rank_for(match.round, entry.pk if entry else LAST_ENTRY),
        saved_url=entry.get_absolute_url() if entry else None,
        fixed_name=player.name if player and player.account_id else None,
    )
