"""Who the asker is, and a guest's name."""

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Router
from pydantic import BaseModel

from game.common import limits
from game.common.refusal import Refusal
from game.common.shapes import answers
from game.players.actions.rename import rename
from game.players.actor import acting_player, current_player

router = Router(tags=["players"])


class NameRequest(BaseModel):
    name: str


class Me(BaseModel):
    name: str


class Named(Me):
    held: bool


class Identity(BaseModel):
    id: int | None
    name: str | None
    account: bool
    bot: bool = False
    ratings: dict[str, dict[str, float | bool]] = {}


@router.get("/me", response=answers(Identity))
def who_am_i(request: HttpRequest) -> Identity:
    """`id` and `name` are null for a visitor who is no player yet."""
    player = current_player(request)
    if player is None:
        return Identity(id=None, name=None, account=False)
    return Identity(id=player.pk, name=player.name, account=player.account_id is not None)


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
