"""The bodies that the events' routes take."""

from datetime import datetime, timedelta
from typing import Annotated, Literal

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from pydantic import AwareDatetime, BaseModel, Field, StrictBool

from game.common.refusal import Refusal
from game.common.shapes import TwoSeatBoardId
from game.events.formats import FORMATS, Kind, Seeding, TournamentFormat, format_of
from game.events.lessons import require_teacher
from game.learn.positions import MAX_GAME_TEXT
from game.models import Event, Player
from game.play.new_game import ClockRequest
from game.referee.match import ID_PATTERN
from game.referee.terms import DAY_MS

LATEST_START = timedelta(days=30)

Activity = Literal["lesson", "puzzle", "five-dots"]
TypedName = Annotated[str, Field(max_length=400)]
RowId = Annotated[int, Field(strict=True, ge=0, lt=2**62)]
Points = Annotated[float, Field(strict=True, ge=0, le=5, multiple_of=0.5, allow_inf_nan=False)]

_NO_CLOCK = ClockRequest.model_construct()
_STILL_NOW = timedelta(minutes=5)
"""A start this far back means now: filling in the form takes time, and clocks differ."""


class EventRequest(BaseModel):
    kind: Kind
    format: TournamentFormat | None = Field(None, description="A tournament needs one.")
    seeding: Seeding | None = Field(None, description="A tournament's; by default `rating`.")
    name: TypedName = ""
    variant: TwoSeatBoardId = "classic"
    clock: ClockRequest | None = None
    ai: StrictBool | None = Field(None, description="True in a class, false in an arena.")
    minutes: int | None = Field(None, strict=True, ge=1, le=720)
    starts_at: AwareDatetime | None = Field(None, description="Without it, the host starts it.")
    public: StrictBool = False
    bots: StrictBool = Field(False, description="Whether bot accounts may join.")
    group: int | None = Field(
        None, strict=True, ge=0, lt=2**62, description="Makes it a lesson of this lasting class."
    )
    key: str = Field("", max_length=40, description="A repeat gets the event already made.")


class JoinRequest(BaseModel):
    name: TypedName = ""


class ReadyRequest(BaseModel):
    ready: StrictBool


class ChoiceRequest(BaseModel):
    starts: StrictBool = Field(description="Whether the asker starts the deciding game.")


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
        "seed",
        "next",
        "withdraw",
        "result",
        "replay",
        "final",
    ]
    member: RowId = 0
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
    seeding: Seeding | None = None
    order: list[RowId] = Field([], max_length=FORMATS["knock-out"].most_members)
    round: int | None = Field(None, strict=True, ge=1, le=100, description="The one to begin.")
    pairing: RowId = 0
    points: list[Points] | None = Field(None, min_length=2, max_length=2)
    winner: RowId | None = None
    size: Literal[4, 8] = Field(4, description="Of a class's final.")
    format: TournamentFormat = "knock-out"


def requested_event(body: EventRequest, owner: Player) -> Event:
    """Not yet saved. It refuses a request whose parts do not go together."""
    clock, is_tournament = body.clock or _NO_CLOCK, body.kind == "tournament"
    if is_tournament and not body.format:
        raise Refusal("bad_request", _("Choose a format: all play all or knock-out."))
    if not is_tournament and (body.format or body.seeding):
        raise Refusal("bad_request", _("That is only for tournaments."))
    if clock.days and not is_tournament:
        raise Refusal("bad_request", _("A class or an arena cannot have a clock of days."))
    event_format = FORMATS[body.format or body.kind]
    group = None if body.group is None else require_teacher(body.group, owner.pk)
    event = Event(
        kind=body.kind,
        format=body.format or "",
        seeding=body.seeding or ("rating" if is_tournament else ""),
        group=group,
        name=body.name.strip() or str(group or event_format.default_name),
        variant=body.variant,
        clock_seconds=clock.days * DAY_MS // 1000 if clock.days else clock.seconds,
        clock_increment=clock.increment,
        has_ai=event_format.has_ai_by_default if body.ai is None else body.ai,
        is_public=body.public,
        admits_bots=body.bots,
        minutes=body.minutes,
        starts_at=body.starts_at,
    )
    format_of(event).complete(event)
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
            "It must start within %(days)d day.",
            "It must start within %(days)d days.",
            LATEST_START.days,
        )
        raise Refusal("bad_request", problem % {"days": LATEST_START.days})
    return max(start, now)
