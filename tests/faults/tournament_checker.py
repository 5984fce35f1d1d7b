"""Works out each tournament again from its stored games and corrections, by the plain rules."""

from collections.abc import Iterator
from itertools import combinations

from tests.events.plain_rules import all_play_all_ranks, knock_out_ranks, knock_out_winner
from tests.faults.ledger import Ledger, State, StoredFixture, StoredGame, StoredMember

Pair = tuple[int, int]
Taken = dict[Pair, float]
"""The points that the first member took from the second."""


def check_tournaments(
    ledger: Ledger,
    members: list[StoredMember],
    fixtures: list[StoredFixture],
    stored: dict[str, StoredGame],
) -> list[str]:
    """A sentence for each broken promise."""
    ruled: Taken = {}
    for _event, one, other, ruling in (each for each in fixtures if each.ruling):
        ruled[one, other] = ruling.count("1") + ruling.count("=") / 2
        ruled[other, one] = ruling.count("0") + ruling.count("=") / 2
    problems = [
        f"members {pair} lost the correction {points}"
        for pair, points in ledger.corrections.items()
        if [ruled.get(pair), ruled.get(pair[::-1])] != points
    ]
    in_order = sorted(stored.values(), key=lambda game: game.created_at)
    for code, shown in ledger.tournaments.items():
        member_of = {each.player_id: each.id for each in members if each.event_id == code}
        games = [
            ([member_of[player] for player in game.players], game.view.loser)
            for game in in_order
            if game.event == code
        ]
        problems += [f"tournament {code} {each}" for each in _Audit(games, ruled).check(shown)]
    return problems


class _Audit:
    def __init__(self, games: list[tuple[list[int], int | None]], ruled: Taken) -> None:
        self._games, self._ruled = games, ruled
        self._taken: Taken = {}
        self._problems: list[str] = []
        self._games_needed = 0

    def check(self, shown: State) -> Iterator[str]:
        seeds = [each["id"] for each in sorted(shown["members"], key=lambda each: each["seed"])]
        is_knock_out = shown["format"] == "knock-out"
        ranks = self._knock_out(seeds) if is_knock_out else self._all_play_all(seeds)
        yield from self._problems
        if len(self._games) != self._games_needed:
            yield f"has {len(self._games)} games, where {self._games_needed} were due"
        for member in shown["members"]:
            points = sum(each for (one, _), each in self._taken.items() if one == member["id"])
            given = (points, ranks[member["id"]])
            if (member["points"], member["rank"]) != given:
                yield f"shows {member}, but the games give {given}"

    def _meet(self, higher: int, lower: int, *, needs_winner: bool) -> int:
        """Returns the one with fewer points. Bots never draw a game."""
        scores = [
            int(seats[loser] == lower)
            for seats, loser in self._games
            if set(seats) == {higher, lower} and loser is not None
        ]
        needed = knock_out_winner([*scores, *[0] * 5], 2)[1] if needs_winner else 2
        self._games_needed += needed
        if len(scores) != needed:
            self._problems.append(f"{higher}-{lower} has {len(scores)} games, where {needed} are")
        for pair, points in (((higher, lower), sum(scores)), ((lower, higher), scores.count(0))):
            self._taken[pair] = self._ruled.get(pair, points)
        return lower if self._taken[higher, lower] > self._taken[lower, higher] else higher

    def _all_play_all(self, seeds: list[int]) -> dict[int, int]:
        for pair in combinations(seeds, 2):
            self._meet(*pair, needs_winner=False)
        return all_play_all_ranks(seeds, self._taken)

    def _knock_out(self, seeds: list[int]) -> dict[int, int]:
        """The list is folded in half each round, so its best place meets its worst."""
        left: list[int | None] = [
            *seeds,
            *[None] * (2 ** (len(seeds) - 1).bit_length() - len(seeds)),
        ]
        lost_in, number = {}, 0
        while len(left) > 1:
            number += 1
            for place in range(len(left) // 2):
                pair = [left[place], left.pop()]
                if pair[1] is not None:
                    loser = self._meet(*sorted(pair, key=seeds.index), needs_winner=True)
                    lost_in[loser] = number
                    left[place] = pair[1 - pair.index(loser)]
        return knock_out_ranks(seeds, lost_in)
