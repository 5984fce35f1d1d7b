"""Reports of other players."""

from typing import Literal

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel, Field

from game import limits
from game.common.shared_limits import network_of
from game.models.game import MAX_SEATS
from game.moderation.actions.report import report_account, report_entry, report_seat
from game.players.actor import acting_player

router = Router(tags=["moderation"])


class ReportRequest(BaseModel):
    """An account's `player` id, or else a `game`."""

    player: int | None = Field(None, strict=True, ge=0, lt=2**62)
    game: str = ""
    seat: int | None = Field(
        None, strict=True, ge=0, lt=MAX_SEATS, description="Left out for this game's entry."
    )
    kind: Literal["name", "cheating"] = "name"


class Reported(BaseModel):
    reported: bool


@router.post("/reports", response=Reported)
def report(request: HttpRequest, body: ReportRequest) -> Reported:
    """Reports an account, a seat in a game or a game's entry. A repeat counts once."""
    player = acting_player(request)
    limits.REPORTS_PER_PLAYER.spend(player.pk)
    limits.REPORTS_PER_ADDRESS.spend(network_of(request))
    if body.player is not None:
        report_account(player, body.kind, body.player)
    elif body.seat is None:
        report_entry(player, body.kind, body.game)
    else:
        report_seat(player, body.kind, body.game, body.seat)
    return Reported(reported=True)
