"""A guest's name, and reports of other players."""

from typing import Literal

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Router
from pydantic import BaseModel, Field

from game.common import limits
from game.common.refusal import Refusal
from game.common.shapes import answers
from game.models.game import MAX_SEATS
from game.moderation.actions.report import report_entry, report_seat
from game.players.actions.rename import rename
from game.players.actor import acting_player, network_of

router = Router(tags=["players"])


class NameRequest(BaseModel):
    name: str


class Me(BaseModel):
    name: str


class Named(Me):
    held: bool


class ReportRequest(BaseModel):
    game: str
    seat: int | None = Field(
        None, strict=True, ge=0, lt=MAX_SEATS, description="Left out for this game's entry."
    )
    kind: Literal["name", "cheating"] = "name"


class Reported(BaseModel):
    reported: bool


@router.post("/me", response=answers(Me))
def introduce(request: HttpRequest) -> Me:
    """Gives a newcomer their cookie. A first join whose answer got lost would orphan the seat."""
    return Me(name=acting_player(request).name)


@router.post("/me/name", response=answers(Named))
def choose_name(request: HttpRequest, body: NameRequest) -> Named:
    """Answers the name that others now see, which is the old one while the new one is held."""
    player = acting_player(request)
    if player.account_id:
        raise Refusal("not_allowed", _("Change your account’s name on the account page."))
    limits.RENAMES_PER_PLAYER.spend(player.pk)
    held = rename(player, body.name)
    return Named(name=player.name, held=held)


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
