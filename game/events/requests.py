"""The bodies that the events' routes take."""

from datetime import timedelta
from typing import Annotated, Any, Literal

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from pydantic import AwareDatetime, BaseModel, Field, StrictBool

from game.common.refusal import Refusal
from game.common.shapes import TwoSeatVariantId
from game.models import Player
from game.play.new_game import ClockRequest
from game.referee.match import ID_PATTERN
from game.sim.variants import VARIANTS

LATEST_START = timedelta(days=30)

Activity = Literal["lesson", "puzzle", "five-dots"]
TypedName = Annotated[str, Field(max_length=400)]

_STILL_NOW = timedelta(minutes=5)
"""A start this far back means now: filling in the form takes time, and clocks differ."""
_ARENA_MINUTES = 20
_SIX_DOT_CLOCK, _LARGE_BOARD_CLOCK = (60, 2), (300, 3)


class EventRequest(BaseModel):
    kind: Literal["class", "arena"]
    name: TypedName = ""
    variant: TwoSeatVariantId = "classic"
    clock: ClockRequest | None = None
    ai: StrictBool | None = Field(None, description="True in a class, false in an arena.")
    minutes: int | None = Field(None, strict=True, ge=1, le=720)
    starts_at: AwareDatetime | None = Field(None, description="Without it, the host starts it.")
    public: StrictBool = False
    bots: StrictBool = Field(False, description="Whether bot accounts may join an arena.")
    key: str = Field("", max_length=40, description="A repeat gets the event already made.")


class JoinRequest(BaseModel):
    name: TypedName = ""


class ReadyRequest(BaseModel):
    ready: StrictBool


class FinishedRequest(BaseModel):
    activity: Activity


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
        "spotlight",
        "send",
        "set",
    ]
    member: int = Field(0, strict=True, ge=0, lt=2**62)
    name: TypedName = ""
    game: str | None = Field(None, pattern=f"^{ID_PATTERN}$")
    activity: Activity | None = None
    locked: StrictBool | None = None
    gives_names: StrictBool | None = None
    hides_names: StrictBool | None = None
    hides_standings: StrictBool | None = None


def event_fields(body: EventRequest, owner: Player) -> dict[str, Any]:
    """Refuses a request whose parts do not go together."""
    is_class, problem = body.kind == "class", None
    if body.clock and body.clock.days:
        problem = _("A class or an arena cannot have a clock of days.")
    elif is_class and (body.minutes or body.starts_at or body.public):
        problem = _("Only an arena has a length, a start time or a place on the public list.")
    elif is_class and body.bots:
        problem = _("Only an arena can admit bots.")
    elif body.starts_at and body.starts_at < timezone.now() - _STILL_NOW:
        problem = _("That start time has passed. Choose a later one, or leave it empty.")
    elif body.starts_at and body.starts_at > timezone.now() + LATEST_START:
        problem = ngettext(
            "An arena must start within %(days)d day.",
            "An arena must start within %(days)d days.",
            LATEST_START.days,
        ) % {"days": LATEST_START.days}
    if problem:
        raise Refusal("bad_request", problem)
    if body.public and not owner.account_id:
        raise Refusal("not_allowed", _("Log in to put an arena on the public list."))
    clock = (body.clock.seconds, body.clock.increment) if body.clock else (None, 0)
    if not (is_class or body.clock):
        clock = _LARGE_BOARD_CLOCK if VARIANTS[body.variant].is_large else _SIX_DOT_CLOCK
    return {
        "kind": body.kind,
        "name": body.name.strip() or (_("Our class") if is_class else _("Our arena")),
        "variant": body.variant,
        "clock_seconds": clock[0],
        "clock_increment": clock[1],
        "has_ai": is_class if body.ai is None else body.ai,
        "is_public": body.public,
        "admits_bots": body.bots,
        "minutes": None if is_class else body.minutes or _ARENA_MINUTES,
        "starts_at": body.starts_at and max(body.starts_at, timezone.now()),
    }
