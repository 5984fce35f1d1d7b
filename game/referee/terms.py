"""What a game allows. A mode is a preset of terms, and code asks the terms."""

from typing import Literal, NamedTuple

from game.sim.variants import Variant

Mode = Literal["streak", "practice", "friend", "local", "event", "paired"]

DAY_MS = 86_400_000
SLOW_INVITATION_MS = 14 * DAY_MS
LATER_FIRST_MOVE_MS = 60_000

_HELD_AFTER_MS = 10_000
"""Longer than a reload. A hold costs nobody anything, and it saves the absent pupil's clock."""


class Terms(NamedTuple):
    # These are the same in every game of a mode, so a query can select by `modes_with`.
    others: Literal["ai", "open", "host"] = "ai"
    """Who has the other seats when one player sets the game up."""
    streak: bool = False
    """The opponent is the streak's, and a win leads to the next game."""
    presence: bool = False
    """It is between people on separate devices, and follows who is there."""
    guarded: bool = False
    """While it is unfinished, the site's solver is kept from its players."""
    recorded: bool = False
    """The result counts in a player's record, if it was played unaided from the start."""
    undo: bool = False
    hints: bool = False
    preset_lines: bool = False
    clocks: bool = False
    phrases: bool = False
    rematch: bool = False
    rematch_lapses: bool = False
    """An offer of one stands only while its sender is at the board."""

    # These vary from game to game.
    rated: bool = False
    private: bool = False
    """Only one class may see it: that of its event, or else that of the pupil who made it."""
    takebacks: bool = False
    call_off: bool = False
    claim_after_ms: int | None = None
    """How long an absence lets the others end the game. Without it nobody can desert."""
    claims_itself: bool = False
    """Such an absence ends the game without anyone asking."""
    holds: bool = False
    """Such an absence only stops the game, until the player is back or the host decides."""
    first_move_ms: int | None = None
    first_move_forfeits: bool = False
    """Missing the first move loses the game, rather than calling it off."""
    invitation_ms: int = DAY_MS
    days: int | None = None
    """In a slow game, the time for each turn."""
    games: int = 1
    """How many games its match has."""
    number: int = 1
    """Which of them it is."""
    event: str | None = None
    event_round: int | None = None
    """In a tournament."""
    rounds_left: int | None = None
    """In a knock-out, after this game's."""
    chooser: int | None = None
    """The seat that is being asked who starts the deciding game, which follows this one."""
    challenge: bool = False
    """Only the player whom it was made for can take the open seat."""
    house_bot: str | None = None
    """The id of the one that has the AI's seat."""

    @property
    def one_device(self) -> bool:
        return self.others == "host"

    @property
    def claims(self) -> bool:
        return self.claim_after_ms is not None and not self.holds

    def slow(self, days: int) -> "Terms":
        return self._replace(days=days, claim_after_ms=None, invitation_ms=SLOW_INVITATION_MS)

    def holding(self) -> "Terms":
        return self._replace(claim_after_ms=_HELD_AFTER_MS, claims_itself=False, holds=True)

    def as_rated(self, variant: Variant) -> "Terms":
        """On a small board the side matters, so each player starts once."""
        return self._replace(rated=True, takebacks=False, games=1 if variant.is_large else 2)

    def for_game(self, number: int, mode: Mode, *, has_clock: bool) -> "Terms":
        """The terms of another game of the match. Once the first is played, there is no way out."""
        if self.games == 1:
            return self
        is_later = number > 1
        later_ms = LATER_FIRST_MOVE_MS if is_later and has_clock and not self.days else None
        return self._replace(
            number=number,
            call_off=not is_later,
            first_move_ms=PRESETS[mode].first_move_ms or later_ms,
            first_move_forfeits=is_later,
        )


_BETWEEN_PLAYERS = Terms(
    others="open",
    presence=True,
    guarded=True,
    recorded=True,
    clocks=True,
    phrases=True,
    rematch=True,
    call_off=True,
)
PRESETS: dict[Mode, Terms] = {
    "streak": Terms(streak=True, guarded=True, recorded=True),
    "practice": Terms(recorded=True, undo=True, hints=True, preset_lines=True, rematch=True),
    "local": Terms(others="host", undo=True, rematch=True),
    "friend": _BETWEEN_PLAYERS._replace(takebacks=True, claim_after_ms=60_000),
    "event": Terms(others="open", presence=True, guarded=True, clocks=True),
    "paired": _BETWEEN_PLAYERS._replace(
        rematch_lapses=True, claim_after_ms=30_000, first_move_ms=30_000
    ),
}


def modes_with(
    term: Literal["streak", "presence", "guarded", "recorded", "rematch"],
) -> tuple[Mode, ...]:
    return tuple(mode for mode, terms in PRESETS.items() if getattr(terms, term))
