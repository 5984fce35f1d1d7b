"""Reports of other players."""

from typing import Literal

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel, Field

from game import limits
from game.common.shapes import answers
from game.models.game import MAX_SEATS
from game.moderation.actions.report import report_entry, report_seat
from game.players.actor import acting_player, network_of

router = Router(tags=["moderation"])


class ReportRequest(BaseModel):
    game: str
    seat: int | None = Field(
        None, strict=True, ge=0, lt=MAX_SEATS, description="Left out for this game's entry."
    )
    kind: Literal["name", "cheating"] = "name"


class Reported(BaseModel):
    reported: bool


@router.post("/reports", response=answers(Reported))
def report(request: HttpRequest, body: ReportRequest) -> Reported:
    player = acting_player(request)
    limits.REPORTS_PER_PLAYER.spend(player.pk)
    limits.REPORTS_PER_ADDRESS.spend(network_of(request))
    if body.seat is None:
        report_entry(player, body.kind, body.game)
    else:
        report_seat(player, body.kind, body.game, body.seat)
    return Reported(reported=True)
