"""The body of `POST /api/games`, and the game that it asks for."""

from typing import Annotated, Literal, Self

from django.utils.translation import gettext as _
from pydantic import BaseModel, Field, StrictBool, model_validator

from game.common.refusal import Refusal
from game.common.shapes import VariantId
from game.referee.match import TimeControl
from game.referee.terms import DAY_MS, PRESETS, Terms
from game.sim.opponents import Level
from game.sim.position import IllegalMove, Position
from game.sim.variants import BIG, PLAYABLE, TWO_SEAT_VARIANTS

SeatNumber = Annotated[int, Field(strict=True, ge=0, le=2)]
DotOrColour = Annotated[int, Field(strict=True, ge=0, lt=BIG.dots)]
MoveList = Annotated[list[DotOrColour], Field(min_length=2, max_length=3)]


class ClockRequest(BaseModel):
    """Either `seconds`, with any `increment`, or `days`."""

    seconds: int | None = Field(None, strict=True, ge=5, le=3600)
    increment: int = Field(0, strict=True, ge=0, le=180)
    days: int | None = Field(None, strict=True, ge=1, le=14)

    @model_validator(mode="after")
    def _is_of_one_kind(self) -> Self:
        if (self.seconds is None) == (self.days is None) or (self.days and self.increment):
            raise ValueError("give either seconds or days")
        return self


class GameRequest(BaseModel):
    mode: Literal["streak", "practice", "friend", "local"]
    variant: VariantId = "classic"
    level: Level = "medium"
    seat: SeatNumber | None = None
    clock: ClockRequest | None = None
    games: Literal[1, 2, 4, 6] | None = Field(None, description="1, or a rated match's length.")
    rated: StrictBool = False
    opponent: str | None = Field(None, max_length=400, description="An account or a house bot.")
    ai_seats: list[SeatNumber] = Field([], max_length=2)
    moves: list[MoveList] = Field([], max_length=len(BIG.lines))
    key: str = Field("", max_length=40, description="A repeat gets the game already made.")


def terms_of(body: GameRequest) -> Terms:
    """Refuses a request whose parts do not go together."""
    terms, variant = PRESETS[body.mode], PLAYABLE[body.variant]
    seats, problem = variant.seats, None
    is_for_two_friends = terms.presence and seats == 2
    terms = terms.as_rated(variant) if body.rated else terms._replace(games=body.games or 1)
    if terms.streak and (body.variant != "classic" or body.seat):
        problem = _("A streak is always classic, and you always move first.")
    elif body.seat is not None and body.seat >= seats:
        problem = _("This variant has only seats 0 and 1.")
    elif body.clock and not terms.clocks:
        problem = _("Only friend games have a clock.")
    elif (body.rated or body.opponent is not None) and not is_for_two_friends:
        problem = _("Only a friend game for two can be rated, or be a challenge.")
    elif body.rated and variant.id not in TWO_SEAT_VARIANTS:
        problem = _("Games on this board are not rated.")
    elif body.games not in (None, terms.games):
        problem = _("A rated match has two games on six dots, and one on the large boards.")
    elif terms.games > 1 and not is_for_two_friends:
        problem = _("Only two friends can play a match.")
    elif body.moves and not terms.preset_lines:
        problem = _("Only practice games can start from a position.")
    elif body.ai_seats and (seats < 3 or body.seat in body.ai_seats):
        problem = _("The AI can only be given other seats of a three-player game.")
    if problem:
        raise Refusal("bad_request", problem)
    return terms.slow(body.clock.days) if body.clock and body.clock.days else terms


def control_of(body: GameRequest) -> TimeControl | None:
    if body.clock is None:
        return None
    seconds = body.clock.seconds or (body.clock.days or 0) * DAY_MS // 1000
    return TimeControl(seconds, body.clock.increment)


def opening_of(body: GameRequest) -> Position:
    position = Position.start(PLAYABLE[body.variant])
    for number, move in enumerate(body.moves, 1):
        try:
            position = position.play(*move)
        except IllegalMove:
            message = _("Move %(number)d cannot be played.") % {"number": number}
            raise Refusal("bad_request", message) from None
    if position.is_over:
        raise Refusal("bad_request", _("That game is already over. Leave out its last move."))
    return position
