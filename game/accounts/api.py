"""Who the asker is, a guest's name, and an account's tokens."""

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Router
from pydantic import BaseModel, Field, StrictBool

from game import limits
from game.accounts.actions import tokens
from game.common.refusal import Refusal
from game.common.shared_limits import spend_poll
from game.groups.actions.use_card import use_card
from game.models import Player
from game.players.actions.rename import rename
from game.players.actions.sit import choose_to_stay, is_staying, leave
from game.players.actor import acting_player, current_player, require_cookie
from game.players.queries.logins import require_unbanned
from game.ratings.glicko import Estimate
from game.ratings.queries.current import estimates_of
from game.sim.variants import TWO_SEAT_VARIANTS

router = Router(tags=["players"])


class NameRequest(BaseModel):
    name: str


class Me(BaseModel):
    name: str


class Renamed(Me):
    held: bool


class OwnRating(BaseModel):
    rating: int
    deviation: int
    provisional: bool


class Identity(BaseModel):
    id: int | None
    name: str | None
    account: bool
    bot: bool = False
    pupil: bool = Field(default=False, description="Sits at this browser until `POST /api/leave`.")
    ratings: dict[str, OwnRating] = Field(default={}, description="By variant. A guest has none.")


class SittingRequest(BaseModel):
    stay: StrictBool | None = Field(None, description="Whether the device is the asker's own.")


class CardRequest(BaseModel):
    card: str = Field(max_length=400, description="In any case, with any spaces or dashes.")
    stay: StrictBool = Field(False, description="Whether the device is the pupil's own.")


class SittingState(BaseModel):
    stays: bool


class TokenRequest(BaseModel):
    label: str


class NewToken(BaseModel):
    id: int
    token: str = Field(description="Shown this once.")


class Revoked(BaseModel):
    revoked: bool


def _identity(player: Player) -> Identity:
    identity = Identity(
        id=player.pk,
        name=player.name,
        account=bool(player.account_id),
        bot=player.is_bot,
        pupil=player.is_pupil,
    )
    if player.account_id:
        known = dict.fromkeys(TWO_SEAT_VARIANTS, Estimate()) | estimates_of(player.pk)
        identity.ratings = {
            variant: OwnRating(
                rating=round(each.rating),
                deviation=round(each.deviation),
                provisional=each.is_provisional,
            )
            for variant, each in known.items()
        }
    return identity


def _logged_in_player(request: HttpRequest) -> Player:
    require_cookie(request)
    player = current_player(request)
    if player is None or player.account_id is None:
        raise Refusal("not_allowed", _("Only an account can do that. Sign up or log in first."))
    return player


@router.get("/me", response=Identity)
def who_am_i(request: HttpRequest) -> Identity:
    """`id` and `name` are null for a visitor who is no player yet."""
    player = current_player(request)
    return _identity(player) if player else Identity(id=None, name=None, account=False)


@router.post("/me", response=Me)
def introduce(request: HttpRequest) -> Me:
    """Makes a newcomer a guest. Call it first, so that a lost answer cannot lose a seat."""
    return Me(name=acting_player(request).name)


@router.post("/cards", response=Identity)
def sit_down_with_card(request: HttpRequest, body: CardRequest) -> Identity:
    """Whoever sat at this browser leaves, and it gets a new cookie as the card's holder."""
    return _identity(use_card(request, body.card, stay=body.stay))


@router.post("/leave", response=Identity)
def leave_device(request: HttpRequest) -> Identity:
    """Ends a pupil's sitting or a login, and answers for the browser's own guest."""
    require_cookie(request)
    leave(request)
    return who_am_i(request)


@router.post("/sitting", response=SittingState)
def keep_sitting(request: HttpRequest, body: SittingRequest) -> SittingState:
    """Puts off a sitting's end, as any page or POST but a poll does. `stay` removes the end."""
    require_cookie(request)
    spend_poll(request)
    player = current_player(request)
    if body.stay is not None:
        if not (player and player.may_stay):
            raise Refusal("not_allowed", _("Only someone with a card or an account can stay."))
        choose_to_stay(request, stay=body.stay)
    return SittingState(stays=is_staying(request))


@router.post("/me/name", response=Renamed)
def choose_name(request: HttpRequest, body: NameRequest) -> Renamed:
    """For guests. Answers the name that others see, which is the old one while it is `held`."""
    player = acting_player(request)
    if player.account_id:
        raise Refusal("not_allowed", _("Change your account’s name on the account page."))
    limits.RENAMES_PER_PLAYER.spend(player.pk)
    held = rename(player, body.name)
    return Renamed(name=player.name, held=held)


@router.post("/me/bot", response=Identity)
def become_bot(request: HttpRequest) -> Identity:
    """Makes an account that has no games a bot, for good. It needs the cookie."""
    player = _logged_in_player(request)
    require_unbanned(player)
    tokens.become_bot(player)
    return _identity(player)


@router.post("/tokens", response=NewToken)
def make_token(request: HttpRequest, body: TokenRequest) -> NewToken:
    """It needs an account's cookie."""
    player = _logged_in_player(request)
    require_unbanned(player)
    limits.TOKENS_PER_PLAYER.spend(player.pk)
    made, secret = tokens.make_token(player, body.label)
    return NewToken(id=made.pk, token=secret)


@router.delete("/tokens/{token_id}", response=Revoked)
def revoke_token(request: HttpRequest, token_id: int) -> Revoked:
    """Its sockets close too. It needs the account's cookie."""
    if not tokens.revoke_token(_logged_in_player(request), token_id):
        raise Refusal("not_found", _("You have no such token. It may be revoked already."))
    return Revoked(revoked=True)
