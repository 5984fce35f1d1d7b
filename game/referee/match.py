"""A whole game as one immutable value."""

import secrets
import string
from typing import Literal, NamedTuple

from game.common.refusal import Refusal
from game.sim.opponents import Level
from game.sim.position import Position
from game.sim.variants import Variant

Mode = Literal["streak", "practice", "friend", "local"]
Status = Literal["waiting", "playing", "finished", "aborted"]
Reason = Literal["closed", "resigned", "timeout", "abandoned", "called_off", "expired", "moderator"]

ID_LENGTH = 12
ID_PATTERN = f"[A-Za-z0-9]{{{ID_LENGTH}}}"


def new_game_id() -> str:
    alphabet = string.ascii_letters + string.digits
    return "".join(secrets.choice(alphabet) for _ in range(ID_LENGTH))


class Seat(NamedTuple):
    kind: Literal["human", "ai", "open"]
    player: int | None = None
    """None for a person too, once they have been deleted."""
    name: str = ""
    has_account: bool = False


AI_SEAT = Seat("ai")
OPEN_SEAT = Seat("open")


class TimeControl(NamedTuple):
    seconds: int
    increment: int


class Match(NamedTuple):
    """Times are milliseconds on the service clock, which stands still during an outage."""

    id: str
    mode: Mode
    level: Level
    seats: tuple[Seat, ...]
    position: Position
    status: Status
    host: int
    """The seat of the player who set the game up."""
    series: str
    """The id of the first game in this streak or run of rematches."""
    round: int
    """Earlier games in the series: in a streak, the wins so far."""
    score: tuple[int, ...]
    """Each seat's wins in those earlier games."""
    control: TimeControl | None
    clocks: tuple[int, ...]
    """Each seat's time left as of `waiting_since`; empty without a control."""
    waiting_since: int
    """When the invitation was made, the game began or the last line was drawn."""
    revision: int = 0
    loser: int | None = None
    reason: Reason | None = None
    offers: tuple[int, ...] = ()
    """The seats that want a rematch."""
    next_id: str | None = None

    @property
    def variant(self) -> Variant:
        return self.position.variant

    @property
    def turn(self) -> int | None:
        return self.position.turn if self.status == "playing" else None

    @property
    def is_over(self) -> bool:
        return self.status in ("finished", "aborted")

    @property
    def ai_to_move(self) -> bool:
        return self.status == "playing" and self.seats[self.position.turn].kind == "ai"

    @property
    def people(self) -> list[int]:
        """The seats that people hold."""
        return [number for number, seat in enumerate(self.seats) if seat.kind == "human"]

    @property
    def wins(self) -> tuple[int, ...]:
        """The score with this game counted."""
        if self.loser is None:
            return self.score
        return tuple(wins + (seat != self.loser) for seat, wins in enumerate(self.score))

    @property
    def streak(self) -> int | None:
        return self.round + (self.loser == 1) if self.mode == "streak" else None

    def has_moved(self, seat: int) -> bool:
        return self.position.ply > seat * self.variant.lines_per_turn

    def seats_of(self, player: int | None) -> tuple[int, ...]:
        if player is None:
            return ()
        return tuple([number for number, seat in enumerate(self.seats) if seat.player == player])

    def require_seats(self, player: int | None) -> tuple[int, ...]:
        seats = self.seats_of(player)
        if not seats:
            raise Refusal("not_seated")
        return seats
