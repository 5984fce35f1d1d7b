"""What the bots sent and were told, and what the database held afterwards."""

import json
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any, NamedTuple

Move = tuple[int, int, int]
State = dict[str, Any]

CALM = "none"


class View(NamedTuple):
    """What a client shows of a game, or what the database holds of it."""

    revision: int
    status: str
    moves: tuple[Move, ...]
    loser: int | None

    @classmethod
    def of(cls, state: State) -> "View":
        moves = tuple((a, b, colour) for a, b, colour in state["moves"])
        loser = state["result"]["loser"] if state["result"] else None
        return cls(state["revision"], state["status"], moves, loser)


class StoredGame(NamedTuple):
    view: View
    players: tuple[int | None, int | None]
    terms: dict[str, Any]
    """Those that differ from its mode's."""
    score: tuple[int, ...]
    mode: str
    variant: str
    kinds: str
    reason: str
    series: str
    round: int
    next_id: str
    rewound_at: int
    event: str
    created_at: Any
    finished_at: Any


COLUMNS = ", ".join(
    ["id, revision, status, moves, loser, player0_id, player1_id", *StoredGame._fields[2:]]
)


def read_rows(rows: list[Any]) -> dict[str, StoredGame]:
    """Rows of `COLUMNS`, decoded without the product's help."""
    games = {}
    for game_id, revision, status, text, loser, first, second, terms, score, *rest in rows:
        moves = tuple((ord(a) - 65, ord(b) - 65, int(colour)) for a, b, colour in text.split())
        games[game_id] = StoredGame(
            View(revision, status, moves, loser),
            (first, second),
            json.loads(terms or "{}"),
            tuple(map(int, score.split())),
            *rest,
        )
    return games


class StoredMember(NamedTuple):
    id: int
    event_id: str
    player_id: int
    game: str
    wins: int
    losses: int
    points: int


class StoredFixture(NamedTuple):
    event_id: str
    first_id: int
    second_id: int | None
    ruling: str


class StoredResult(NamedTuple):
    """One player's side of a rated match."""

    player_id: int
    game: str
    score: float
    kind: str
    step: int | None
    points: float


class StoredRating(NamedTuple):
    player_id: int
    rating: float
    results: int


@dataclass
class Ledger:
    """Everything is by game id."""

    sent: dict[str, set[tuple[int, Move]]] = field(default_factory=lambda: defaultdict(set))
    acknowledged: dict[str, set[tuple[int, Move]]] = field(default_factory=lambda: defaultdict(set))
    last_views: dict[str, list[View]] = field(default_factory=lambda: defaultdict(list))
    """What each client showed when it left the game."""
    streaks: dict[str, int] = field(default_factory=dict)
    """The streak that the server reported at the end of a streak game."""
    takebacks: dict[str, int] = field(default_factory=dict)
    """The revision that showed the last takeback that both players had agreed to."""
    match_winners: dict[str, int | None] = field(default_factory=dict)
    """What the server reported at the end of a match's last game."""
    tournaments: dict[str, State] = field(default_factory=dict)
    """By code, as the server showed each at its end."""
    corrections: dict[tuple[int, int], list[float]] = field(default_factory=dict)
    """By pair of members, the points that a host was told she had entered."""
    problems: list[str] = field(default_factory=list)
    """What went wrong while the run was under way."""
    cut_short: set[str] = field(default_factory=set)
    """Series that a removal was aimed at, which it audits itself."""

    moves: int = 0
    fault: str = CALM
    waits: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    """Seconds from first sending a move to its acknowledgement, by the fault at the time."""
    refusals: int = 0
    drops: int = 0
