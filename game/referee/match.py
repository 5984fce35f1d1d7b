"""A whole game as one immutable value."""

import secrets
import string
from collections.abc import Iterable
from typing import Literal, NamedTuple

from game.common.refusal import Refusal
from game.referee.terms import Mode, Terms
from game.sim.opponents import Level
from game.sim.position import Position
from game.sim.variants import Variant

Status = Literal["waiting", "playing", "finished", "aborted"]
Reason = Literal[
    "closed",
    "full",
    "resigned",
    "timeout",
    "abandoned",
    "called_off",
    "declined",
    "expired",
    "moderator",
    "host",
]

ID_LENGTH = 12
ID_ALPHABET = string.ascii_letters + string.digits
ID_PATTERN = f"[A-Za-z0-9]{{{ID_LENGTH}}}"


def new_game_id() -> str:
    return "".join(secrets.choice(ID_ALPHABET) for _ in range(ID_LENGTH))


class Seat(NamedTuple):
    kind: Literal["human", "ai", "open"]
    player: int | None = None
    """None for a person too, once they have been deleted."""
    name: str = ""
    has_account: bool = False
    is_bot: bool = False
    """A bot account, or a house bot."""

    @property
    def is_guest(self) -> bool:
        return self.kind == "human" and bool(self.name) and not self.has_account


AI_SEAT = Seat("ai")
OPEN_SEAT = Seat("open")


class TimeControl(NamedTuple):
    seconds: int
    increment: int


OfferKind = Literal["rematch", "takeback", "granted_takeback"]


class Offer(NamedTuple):
    kind: OfferKind
    seat: int
    closed_by: int | None = None
    """The seat that declined or withdrew it."""


class Match(NamedTuple):
    """One game. Times are milliseconds on the service clock, which stands still in an outage."""

    id: str
    mode: Mode
    terms: Terms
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
    """Each seat's wins in those earlier games, or in those of this match."""
    control: TimeControl | None
    clocks: tuple[int, ...]
    """Each seat's time left as of `waiting_since`; empty without a control."""
    waiting_since: int
    """When the invitation was made, the game began or the last line was drawn."""
    revision: int = 0
    earlier_draws: int = 0
    """How many of the games that `score` covers were drawn."""
    loser: int | None = None
    """None in a draw too."""
    reason: Reason | None = None
    ended_by: int | None = None
    """The seat that called the game off, or left it."""
    start_ply: int = 0
    """How many lines were preset, and so were drawn by nobody."""
    times: tuple[int, ...] = ()
    """How long each of the last lines took. Preset lines have no time."""
    is_assisted: bool = False
    """Whether a hint or an undo has been used."""
    rewound_at: int = 0
    """The revision at which lines were last taken back."""
    offers: tuple[Offer, ...] = ()
    """Those made since the last line was drawn, or since the end."""
    unseen: tuple[int, ...] = ()
    """The seats that have yet to see how the game ended, or that their offer was refused."""
    takebacks_asked: tuple[int, ...] = ()
    """The seat that made each request."""
    is_paused: bool = False
    held_for: int | None = None
    """The absent seat for which the game stands still."""
    resumed_at: int = 0
    is_void: bool = False
    """The host of its event has ruled that the result counts for nobody."""
    invitee: Seat | None = None
    """Who has been challenged, until they join."""
    next_id: str | None = None
    latest_id: str | None = None
    """The newest game of the series when this one was read, if it has a successor. Not stored."""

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
    def is_drawn(self) -> bool:
        return self.reason == "full"

    @property
    def ai_to_move(self) -> bool:
        return self.is_running and self.seats[self.position.turn].kind == "ai"

    @property
    def is_running(self) -> bool:
        return self.status == "playing" and not self.stands_still

    @property
    def stands_still(self) -> bool:
        return self.is_paused or self.held_for is not None

    @property
    def is_opening(self) -> bool:
        """Whether a seat has yet to finish its first turn."""
        return self.position.ply < self.variant.seats * self.variant.lines_per_turn

    @property
    def players(self) -> list[int]:
        return [seat.player for seat in self.seats if seat.player is not None]

    @property
    def players_and_invitee(self) -> list[int]:
        invited = self.invitee and self.invitee.player
        return [*self.players, invited] if invited else self.players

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
    def draws(self) -> int:
        """The drawn games, with this one counted."""
        return self.earlier_draws + self.is_drawn

    def place_of(self, seat: int, reader: int | None) -> int:
        """A seat's place in the order of pens, orange first, for whoever holds seat `reader`."""
        count = len(self.seats)
        if self.terms.one_device:
            # Each rematch moves the seats on by one, but people who share a device keep their pens.
            return (seat + sum(self.score) // (count - 1) + self.earlier_draws) % count
        return (seat - (reader or 0)) % count

    def pen_of(self, colour: int, reader: int | None = None) -> int:
        """The pen that shows a colour. In an event it is the one on the host's wall."""
        is_fixed = self.variant.shares_colours or self.terms.event
        return colour if is_fixed else self.place_of(colour, reader)

    @property
    def streak(self) -> int | None:
        return self.round + (self.loser == 1) if self.terms.streak else None

    def has_moved(self, seat: int) -> bool:
        return self.position.ply > seat * self.variant.lines_per_turn

    def offering(self, kind: OfferKind) -> list[int]:
        """The seats with an open offer of this kind."""
        return sorted(seat for its_kind, seat, by in self.offers if its_kind == kind and by is None)

    def with_news_for(self, seats: Iterable[int]) -> "Match":
        """Only people who may be elsewhere need telling, so in an event only those over days."""
        if not self.terms.presence or (self.terms.event and not self.terms.days):
            return self
        people = (seat for seat in seats if not self.seats[seat].is_bot)
        return self._replace(unseen=tuple(sorted({*self.unseen, *people})))

    def shows_as_guest(self, seat: Seat, reader: int | None) -> bool:
        """A guest must not pass for an account. Among guests it goes without saying."""
        has_account = any(each.has_account for each in self.seats if each.player == reader)
        return seat.is_guest and (has_account or self.terms.challenge)

    def seats_of(self, player: int | None) -> tuple[int, ...]:
        if player is None:
            return ()
        return tuple([number for number, seat in enumerate(self.seats) if seat.player == player])

    def challenges(self, player: int | None) -> bool:
        return self.invitee is not None and self.invitee.player == player

    def require_seats(self, player: int | None) -> tuple[int, ...]:
        seats = self.seats_of(player)
        if not seats:
            raise Refusal("not_seated")
        return seats
