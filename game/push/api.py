"""Subscribing a browser to Web Push."""

from typing import Annotated

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Router
from pydantic import BaseModel, Field

from game import limits
from game.common.refusal import Refusal
from game.models import PushSubscription
from game.players.actor import acting_player, actor_of, require_cookie
from game.push.addresses import allowed_origin
from game.push.keys import can_encrypt_for, key_for_browsers
from game.push.subscriptions import subscribe

router = Router(tags=["push"])

MAX_ENDPOINT_LENGTH = 2048

Base64 = Annotated[str, Field(max_length=100, pattern=r"^[A-Za-z0-9_-]+=*$")]


class BrowserKeys(BaseModel):
    p256dh: Base64
    auth: Base64


class BrowserSubscription(BaseModel):
    endpoint: str = Field(max_length=MAX_ENDPOINT_LENGTH)
    keys: BrowserKeys


class SiteKey(BaseModel):
    key: str


class Subscribed(BaseModel):
    subscribed: bool


@router.get("/push", response=SiteKey)
def read_push_key(request: HttpRequest) -> SiteKey:
    """The site's public VAPID key."""
    return SiteKey(key=key_for_browsers())


@router.post("/push", response=Subscribed)
def start_push(request: HttpRequest, body: BrowserSubscription) -> Subscribed:
    """Replaces this browser's `PushSubscription`, which ends with its login.

    Tokens, pupils with cards and unknown push services are refused. Each push is `{title, body,
    url, tag, key, icon, lang, dir}`, in the language of this request.
    """
    require_cookie(request)
    if not (origin := allowed_origin(body.endpoint)):
        raise Refusal("bad_request", _("This site cannot send notifications to this browser."))
    if not can_encrypt_for(body.keys.p256dh, body.keys.auth):
        raise Refusal("bad_request", _("The subscription’s keys are not valid."))
    player = acting_player(request)
    limits.SUBSCRIPTIONS_PER_PLAYER.spend(player.pk)
    wanted = PushSubscription(
        login_id=request.session.session_key,
        player=player,
        endpoint=body.endpoint,
        origin=origin,
        language=actor_of(request).language,
        **body.keys.model_dump(),
    )
    subscribe(wanted)
    return Subscribed(subscribed=True)


@router.delete("/push", response=Subscribed)
def end_push(request: HttpRequest) -> Subscribed:
    """Ends this browser's subscription, if it has one."""
    require_cookie(request)
    PushSubscription.objects.filter(login=request.session.session_key).delete()
    return Subscribed(subscribed=False)
