"""The bodies that the events' routes take."""

from datetime import datetime, timedelta
from typing import Annotated, Literal

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from pydantic import AwareDatetime, BaseModel, Field, StrictBool

from game.common.refusal import Refusal
from game.common.shapes import TwoSeatVariantId
from game.events.formats import FORMATS, Kind
from game.events.lessons import require_teacher
from game.learn.positions import MAX_GAME_TEXT
from game.models import Event, Player
from game.play.new_game import ClockRequest
from game.referee.match import ID_PATTERN

LATEST_START = timedelta(days=30)

Activity = Literal["lesson", "puzzle", "five-dots"]
TypedName = Annotated[str, Field(max_length=400)]

_STILL_NOW = timedelta(minutes=5)
"""A start this far back means now: filling in the form takes time, and clocks differ."""


class EventRequest(BaseModel):
    kind: Kind
    name: TypedName = ""
    variant: TwoSeatVariantId = "classic"
    clock: ClockRequest | None = None
    ai: StrictBool | None = Field(None, description="True in a class, false in an arena.")
    minutes: int | None = Field(None, strict=True, ge=1, le=720)
    starts_at: AwareDatetime | None = Field(None, description="Without it, the host starts it.")
    public: StrictBool = False
    bots: StrictBool = Field(False, description="Whether bot accounts may join an arena.")
    group: int | None = Field(
        None, strict=True, ge=0, lt=2**62, description="Makes it a lesson of this lasting class."
    )
    key: str = Field("", max_length=40, description="A repeat gets the event already made.")


class JoinRequest(BaseModel):
    name: TypedName = ""


class ReadyRequest(BaseModel):
    ready: StrictBool


class FinishedRequest(BaseModel):
    activity: Activity
    solution: str = Field(
        max_length=MAX_GAME_TEXT, description="The whole game, or the colours of the ten lines."
    )


class ControlRequest(BaseModel):
    do: Literal[
        "start",
        "pause",
        "resume",
        "end",
        "remove",
        "readmit",
        "rename",
        "approve",
        "deny",
        "end_game",
        "forfeit",
        "void",
        "count",
        "spotlight",
        "send",
        "set",
    ]
    member: int = Field(0, strict=True, ge=0, lt=2**62)
    name: TypedName = ""
    game: str | None = Field(None, pattern=f"^{ID_PATTERN}$")
    seat: int = Field(0, strict=True, ge=0, le=1, description="The one that forfeits.")
    void: StrictBool = Field(False, description="Whether `remove` voids their results too.")
    activity: Activity | None = None
    task: int | None = Field(None, strict=True, ge=1, lt=2**62)
    locked: StrictBool | None = None
    gives_names: StrictBool | None = None
    hides_names: StrictBool | None = None
    hides_standings: StrictBool | None = None


def requested_event(body: EventRequest, owner: Player) -> Event:
    """Not yet saved. It refuses a request whose parts do not go together."""
    if body.clock and body.clock.days:
        raise Refusal("bad_request", _("A class or an arena cannot have a clock of days."))
    event_format = FORMATS[body.kind]
    group = None if body.group is None else require_teacher(body.group, owner.pk)
    if group and not event_format.is_private:
        raise Refusal("bad_request", _("Anyone can see an arena, so it cannot belong to a class."))
    event = Event(
        kind=body.kind,
        group=group,
        name=body.name.strip() or str(group or event_format.default_name),
        variant=body.variant,
        clock_seconds=body.clock.seconds if body.clock else None,
        clock_increment=body.clock.increment if body.clock else 0,
        has_ai=event_format.has_ai_by_default if body.ai is None else body.ai,
        is_public=body.public,
        admits_bots=body.bots,
        minutes=body.minutes,
        starts_at=body.starts_at,
    )
    event_format.complete(event)
    if event.starts_at:
        event.starts_at = _fit_start(event.starts_at)
    if body.public and not owner.account_id:
        raise Refusal("not_allowed", _("Log in to put an arena on the public list."))
    return event


def _fit_start(start: datetime) -> datetime:
    now = timezone.now()
    if start < now - _STILL_NOW:
        problem = _("That start time has passed. Choose a later one, or leave it empty.")
        raise Refusal("bad_request", problem)
    if start > now + LATEST_START:
        problem = ngettext(
            "An arena must start within %(days)d day.",
            "An arena must start within %(days)d days.",
            LATEST_START.days,
        )
        raise Refusal("bad_request", problem % {"days": LATEST_START.days})
    return max(start, now)
