"""Seeks, the lobby, the list of bots, blocks and the switch for challenges."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Path, Router
from pydantic import BaseModel, Field, StrictBool

from game import limits
from game.common.refusal import Refusal
from game.common.shapes import TwoSeatVariantId
from game.common.shared_limits import spend_poll
from game.lobby.actions.block import block, set_takes_challenges, unblock
from game.lobby.actions.seek import play_house_bot, require_may_seek, store_seek, withdraw_seek
from game.lobby.queries import Bot, blocks_by, list_bots, read_lobby
from game.lobby.runner import SEEKS_ROW
from game.models import Player
from game.play.new_game import SeatNumber
from game.play.queries.games import paired_games
from game.play.queries.opponents import named_player
from game.play.visible import visible_match
from game.players.actor import acting_player, current_player, current_player_id, require_cookie
from game.ratings.queries.current import ratings_of
from game.referee.match import ID_LENGTH, Seat

router = Router(tags=["lobby"])


class SeekRequest(BaseModel):
    variant: TwoSeatVariantId = "classic"
    rated: StrictBool = False


class Found(BaseModel):
    game: str | None


class Pool(BaseModel):
    variant: str
    rated: bool
    waiting: int


class Arena(BaseModel):
    code: str
    name: str
    status: str
    variant: str
    members: int


class Lobby(BaseModel):
    online: int
    seeks: list[Pool]
    playing: int
    games: list[str]
    events: list[str]
    arenas: list[Arena]


class Bots(BaseModel):
    bots: list[Bot]


class BlockRequest(BaseModel):
    """An account's `name`, or else a `game` and a `seat` in it."""

    name: str = Field("", max_length=400)
    game: str = Field("", max_length=ID_LENGTH)
    seat: SeatNumber = 0


class Blocked(BaseModel):
    id: int
    name: str


class Blocks(BaseModel):
    blocks: list[Blocked]
    challenges: bool
    guests: bool


class ChallengesRequest(BaseModel):
    """A switch that is left out stays as it is."""

    challenges: StrictBool | None = None
    guests: StrictBool | None = Field(None, description="Whether guests may send them too.")


@router.post("/seeks", response=Found)
def seek(request: HttpRequest, body: SeekRequest) -> Found:
    """Makes or renews the asker's one seek. `game` is their paired game until it ends.

    A wait after no-shows is refused as `rate_limited`, with the `limit` `no-shows`.
    """
    player = acting_player(request)
    limits.SEEKS_PER_PLAYER.spend(player.pk)
    if game := paired_games([player.pk]).get(player.pk):
        return Found(game=game)
    require_may_seek(player, is_rated=body.rated)
    rating = ratings_of([player.pk], body.variant)[player.pk]
    _write(request, partial(store_seek, player, body.variant, rating, is_rated=body.rated))
    return Found(game=None)


def _write(request: HttpRequest, work: Callable[[], None]) -> None:
    """In the server's batches: a crowd of writers would take SQLite's one lock away from moves."""
    service = getattr(request, "scope", {}).get("service")
    if service is None:
        return work()

    async def write() -> None:
        await service.database.write(SEEKS_ROW, work)

    return asyncio.run_coroutine_threadsafe(write(), service.inbox.loop).result()


@router.delete("/seeks", response=Found)
def withdraw(request: HttpRequest) -> Found:
    """Ends the asker's seek. `game` is set if they were paired first."""
    player = current_player_id(request)
    return Found(game=withdraw_seek(player) if player else None)


@router.post("/seeks/bot", response=Found)
def take_house_bot(request: HttpRequest) -> Found:
    """Trades any seek for a game with no clock, against the house bot nearest its rating."""
    player = acting_player(request)
    limits.GAMES_PER_PLAYER.spend(player.pk)
    return Found(game=play_house_bot(player))


@router.get("/lobby", response=Lobby)
def lobby(request: HttpRequest) -> dict[str, Any]:
    """The pools in which someone waits whom the asker could meet, and the 24 newest games."""
    spend_poll(request)
    return read_lobby().seen_by(current_player_id(request))


@router.get("/bots", response=Bots)
def bots(request: HttpRequest, variant: TwoSeatVariantId = "classic") -> Bots:
    """The house bots, then up to 200 bot accounts, those online first."""
    return Bots(bots=list_bots(variant))


@router.get("/blocks", response=Blocks)
def read_blocks(request: HttpRequest) -> Blocks:
    """Whom the asker has blocked, and whether they take challenges."""
    player = current_player(request) or Player()
    return Blocks(
        blocks=blocks_by(player.pk),
        challenges=player.takes_challenges,
        guests=player.takes_guests or player.is_bot,
    )


@router.post("/blocks", response=Blocks)
def add_block(request: HttpRequest, body: BlockRequest) -> Blocks:
    """Blocks an account, or whoever holds a seat. It needs the cookie."""
    require_cookie(request)
    player = acting_player(request)
    limits.BLOCKS_PER_PLAYER.spend(player.pk)
    block(player, _seat_in(request, body) if body.game else named_player(body.name).as_seat())
    return read_blocks(request)


def _seat_in(request: HttpRequest, body: BlockRequest) -> Seat:
    seats = visible_match(request, body.game).seats
    if body.seat >= len(seats):
        raise Refusal("bad_request", _("This game has no such seat."))
    return seats[body.seat]


@router.delete("/blocks/{block_id}", response=Blocks)
def remove_block(request: HttpRequest, block_id: Annotated[int, Path(ge=0, lt=2**62)]) -> Blocks:
    """It needs the cookie."""
    require_cookie(request)
    if player := current_player_id(request):
        unblock(player, block_id)
    return read_blocks(request)


@router.post("/me/challenges", response=Blocks)
def switch_challenges(request: HttpRequest, body: ChallengesRequest) -> Blocks:
    """Turning a switch off declines the open challenges that it covers. It needs the cookie."""
    require_cookie(request)
    player = acting_player(request)
    limits.BLOCKS_PER_PLAYER.spend(player.pk)
    set_takes_challenges(player, at_all=body.challenges, from_guests=body.guests)
    return read_blocks(request)
