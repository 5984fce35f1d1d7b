"""What the games between two members of a tournament add up to."""

from collections.abc import Iterable
from typing import NamedTuple

WON, LOST, DRAWN, BOTH_LOST = "1", "0", "=", "-"
"""`outcomes` has one of these for each game, as the first of the two members sees it."""


class Tally(NamedTuple):
    wins: int = 0
    losses: int = 0
    draws: int = 0

    @property
    def points(self) -> float:
        """A whole number stays one, so that it is never written as 2.0."""
        return self.wins + (self.draws / 2 if self.draws % 2 else self.draws // 2)


def tally(outcomes: str, side: int) -> Tally:
    wins, draws = outcomes.count(LOST if side else WON), outcomes.count(DRAWN)
    return Tally(wins, len(outcomes) - wins - draws, draws)


def leader(outcomes: str) -> int | None:
    lead = outcomes.count(WON) - outcomes.count(LOST)
    return None if lead == 0 else int(lead < 0)


def outcomes_worth(first: float, second: float) -> str:
    """For points that add up to a whole number."""
    return WON * int(first) + LOST * int(second) + DRAWN * (first % 1 > 0)


class Rules(NamedTuple):
    games_per_match: int
    needs_winner: bool
    """A level match is played again once, and then one game decides."""

    @property
    def most_games(self) -> int:
        return 2 * self.games_per_match + 1 if self.needs_winner else self.games_per_match

    def games_due(self, outcomes: str) -> int:
        """How many are left of the match that is on or comes next. None are once it is decided."""
        played = len(outcomes)
        if played >= self.most_games:
            return 0
        if played and played % self.games_per_match == 0 and leader(outcomes) is not None:
            return 0
        return min(self.games_per_match - played % self.games_per_match, self.most_games - played)

    def decider_is_next(self, outcomes: str) -> bool:
        is_last = len(outcomes) == self.most_games - 1
        return self.needs_winner and is_last and leader(outcomes) is None

    def starter(self, outcomes: str) -> int:
        """Of the next game. Sides take turns, both within a match and in opening one."""
        return sum(divmod(len(outcomes), self.games_per_match)) % 2


class Played(NamedTuple):
    outcome: str
    is_walkout: bool
    """Its loser left or never came, and so loses the rest of that match too."""


class Result(NamedTuple):
    outcomes: str = ""
    is_over: bool = False
    winner: int | None = None
    """A side, 0 or 1."""
    forfeits: frozenset[int] = frozenset()
    """The sides that lost a game without playing it out."""


def result_of(rules: Rules, games: Iterable[Played], absent: frozenset[int], higher: int) -> Result:
    """`absent` are the sides that will play no more, and `higher` has the better seed."""
    outcomes, forfeits = "", frozenset[int]()
    for outcome, is_walkout in games:
        outcomes += outcome * (rules.games_due(outcomes) if is_walkout else 1)
        forfeits |= {int(outcome == WON)} if is_walkout else set()
    due = rules.games_due(outcomes)
    if not due:
        winner = leader(outcomes)
        is_drawn_decider = winner is None and rules.needs_winner
        return Result(outcomes, True, higher if is_drawn_decider else winner, forfeits)
    if not absent:
        return Result(outcomes, False, None, forfeits)
    stayer = next(iter({0, 1} - absent), None)
    outcomes += {0: WON, 1: LOST, None: BOTH_LOST}[stayer] * due
    winner = stayer if rules.needs_winner else leader(outcomes)
    return Result(outcomes, True, winner, forfeits | absent)


class Bout(NamedTuple):
    """A `Fixture` with its result. The API and the pages call it a pairing."""

    id: int
    round: int
    slot: int
    members: tuple[int, ...]
    """A bye has one."""
    result: Result
    higher: int = 0
    """The side with the better seed."""
    games: tuple[str, ...] = ()
    """Those that count, and last any that is being played."""
    void_games: tuple[str, ...] = ()
    is_playing: bool = False
    has_lines: bool = False
    """Whether one has been drawn in `games`."""
    is_corrected: bool = False
    is_replayed: bool = False
    higher_starts: bool | None = None
    choose_by: int | None = None
    is_settled: bool = False

    @property
    def winner(self) -> int | None:
        return None if self.result.winner is None else self.members[self.result.winner]

    def tally_of(self, member: int) -> Tally:
        return tally(self.result.outcomes, self.members.index(member))
