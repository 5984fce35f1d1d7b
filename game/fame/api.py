"""Reading the boards and saving a streak."""

from datetime import datetime
from typing import Any, Literal

from django.http import HttpRequest
from ninja import Query, Router
from pydantic import BaseModel, Field

from game import limits
from game.fame.actions.save_streak import AlreadySaved, save_streak
from game.fame.queries import boards
from game.fame.queries.entries import better_entry, is_public, require_ended_streak
from game.models import Entry, Player
from game.models.standing import LAST_ENTRY, Period
from game.names.rules import MAX_NAME_LENGTH
from game.play.visible import visible_match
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
    rename: bool = Field(True, description="Whether a guest takes the entry's name.")


class Ranked(BaseModel):
    rank: int
    name: str
    streak: int
    saved_at: datetime
    url: str
    account: bool
    chances_taken: int
    chances_offered: int = Field(description="Turns on which the player had a winning line.")


class Placed(BaseModel):
    placing: Literal["listed", "below_best", "hidden"] = Field(
        description="Only a listed streak holds its `rank` on the all-time board."
    )
    best: int | None = Field(description="The streak that is listed in its place.")


class Saved(Ranked, Placed):
    held: bool


class Board(BaseModel):
    entries: list[Ranked]
    pages: int
    yours: list[Ranked]


class EndedStreak(Placed):
    streak: int
    rank: int
    saved_url: str | None
    fixed_name: str | None
    known_as: str | None = Field(description="The name that a guest who asks has chosen.")


def _as_json(rows: list[boards.Row]) -> list[dict[str, Any]]:
    return [{**row._asdict(), "url": row.url, "account": row.account is not None} for row in rows]


def _placed(entry: Entry) -> dict[str, Any]:
    if not is_public(entry):
        return {"placing": "hidden", "best": None}
    if better := better_entry(entry):
        return {"placing": "below_best", "best": better.streak}
    return {"placing": "listed", "best": None}


def _saved(entry: Entry) -> Saved:
    return Saved(
        rank=boards.rank_for(entry.streak, entry.pk),
        name=entry.name,
        streak=entry.streak,
        saved_at=entry.saved_at,
        url=entry.get_absolute_url(),
        account=entry.player.account_id is not None,
        chances_taken=entry.chances_taken,
        chances_offered=entry.chances_offered,
        held=has_stand_in_name(entry),
        **_placed(entry),
    )


@router.get("/hall-of-fame", response=Board)
def read_board(request: HttpRequest, query: Query[BoardQuery]) -> dict[str, Any]:
    """A page of a board, with the asker's own rows in `yours`. A search (`q`) has one page."""
    if query.q.strip():
        rows, pages = boards.search(query.period, query.q) if query.page == 1 else [], 1
    else:
        page = boards.read_page(query.period, query.page)
        rows, pages = page.rows, page.pages
    player = current_player_id(request)
    yours = boards.own_rows(query.period, player) if player else []
    return {"entries": _as_json(rows), "pages": pages, "yours": _as_json(yours)}


@router.post("/hall-of-fame", response=Saved)
def save(request: HttpRequest, body: SaveRequest) -> Saved:
    """Saves the streak that `game` ended, and answers its row on the all-time board.

    An account's entry takes the account's name. A guest takes the entry's, in earlier games too,
    unless `rename` is false. An `already_saved` refusal has the entry's `url`, and its row as
    `entry`.
    """
    player = acting_player(request)
    limits.SAVES_PER_PLAYER.spend(player.pk)
    try:
        return _saved(save_streak(player, body.game, body.name, rename=body.rename))
    except AlreadySaved as repeat:
        repeat.details["entry"] = _saved(repeat.entry).model_dump()
        raise


@router.get("/games/{game_id}/streak", response=EndedStreak)
def read_streak(request: HttpRequest, game_id: str) -> EndedStreak:
    """The rank that an ended streak took or would take.

    `saved_url` is its entry and `fixed_name` the name of the asker's account, if there is one.
    """
    match, player = visible_match(request, game_id), current_player(request)
    require_ended_streak(match)
    entry = Entry.objects.filter(game=match.id).first()
    owner = Player.objects.filter(pk=match.seats[0].player or 0).first() or Player(pk=0)
    is_named_guest = player and player.has_chosen_name and not player.account_id
    return EndedStreak(
        streak=match.round,
        rank=boards.rank_for(match.round, entry.pk if entry else LAST_ENTRY),
        saved_url=entry.get_absolute_url() if entry else None,
        fixed_name=player.name if player and player.account_id else None,
        known_as=player.name if player and is_named_guest else None,
        **_placed(entry or Entry(player=owner, name=owner.name, streak=match.round)),
    )
