"""Audits the stored games against the ledger. It shares no rules with the product's referee."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import combinations, pairwise
from typing import NamedTuple

from tests.faults.ledger import Ledger, StoredGame, View


class _Rules(NamedTuple):
    dots: int
    shape: int = 3
    lines_per_turn: int = 1

    def seat_at(self, ply: int) -> int:
        return ply // self.lines_per_turn % 2


_RULES = {"classic": _Rules(6), "two-lines": _Rules(6, 3, 2), "big": _Rules(18, 4)}


def check(ledger: Ledger, stored: dict[str, StoredGame]) -> list[str]:
    """A sentence for each broken promise."""
    problems = list(ledger.problems)
    stored = {
        game_id: game for game_id, game in stored.items() if game.series not in ledger.cut_short
    }
    for game_id in sorted({*ledger.acknowledged, *ledger.last_views} - set(stored)):
        problems.append(f"game={game_id} is missing")
    for game_id, game in stored.items():
        found = [*_check_moves(game_id, game, ledger), *_check_replay(game)]
        found += [
            f"a client shows {view}, not the stored {game.view}"
            for view in ledger.last_views.get(game_id, ())
            if not _is_current(view, game)
        ]
        if game.rewound_at != ledger.takebacks.get(game_id, 0):
            found.append("does not store the takebacks that were agreed")
        problems += [f"game={game_id} {problem}" for problem in found]
    return [*problems, *_check_streaks(ledger, stored), *_check_matches(ledger, stored)]


def _is_current(view: View, game: StoredGame) -> bool:
    """The game before a deciding one is written to after its end, to ask who starts."""
    if "event_round" in game.terms and not game.next_id and view.status == "finished":
        view = view._replace(revision=max(view.revision, game.view.revision))
    return view == game.view


def _check_moves(game_id: str, game: StoredGame, ledger: Ledger) -> Iterator[str]:
    moves, rules = game.view.moves, _RULES[game.variant]
    for ply, move in ledger.acknowledged.get(game_id, ()):
        if moves[ply : ply + 1] != (move,):
            yield f"lost the acknowledged move {move} at ply {ply}"
        elif moves.count(move) > 1:
            yield f"stores the move {move} more than once"
    sent = ledger.sent.get(game_id, set())
    for ply, move in enumerate(moves):
        if game.kinds[rules.seat_at(ply)] == "h" and (ply, move) not in sent:
            yield f"stores the move {move}, which nobody sent"


def _check_replay(game: StoredGame) -> Iterator[str]:
    rules, loser = _RULES[game.variant], None
    joined: dict[tuple[int, int], set[int]] = defaultdict(set)
    for ply, (a, b, colour) in enumerate(game.view.moves):
        is_taken = b in joined[0, a] | joined[1, a]
        if loser is not None or is_taken or not 0 <= a < b < rules.dots:
            yield f"has an illegal line at ply {ply}"
        if colour != rules.seat_at(ply):
            yield f"has a line out of turn at ply {ply}"
        for corners in combinations(joined[colour, a] & joined[colour, b], rules.shape - 2):
            if all(d in joined[colour, c] for c, d in combinations(corners, 2)):
                loser = colour
        joined[colour, a].add(b)
        joined[colour, b].add(a)
    # Bots never resign, stall or leave, so a closed shape is the only fair ending.
    if game.reason not in ("", "closed"):
        yield f"ended unfairly: {game.reason}"
    elif loser != game.view.loser or (loser is not None) != (game.view.status == "finished"):
        yield f"has a result that its moves do not give: {game.view.status}, {game.view.loser}"
    elif game.view.status == "playing" and game.kinds[rules.seat_at(len(game.view.moves))] == "a":
        yield "still waits for the AI"


def _series(stored: dict[str, StoredGame], fits: Callable[[StoredGame], bool]) -> list[list[str]]:
    runs: dict[str, list[str]] = defaultdict(list)
    for game_id, game in sorted(stored.items(), key=lambda item: item[1].round):
        if fits(game):
            runs[game.series].append(game_id)
    return list(runs.values())


def _check_streaks(ledger: Ledger, stored: dict[str, StoredGame]) -> Iterator[str]:
    for game_ids in _series(stored, lambda game: game.mode == "streak"):
        wins = 0
        for game_id, following in zip(game_ids, [*game_ids[1:], ""], strict=True):
            game = stored[game_id]
            is_won = game.view.loser == 1
            if game.round != wins or is_won != bool(following) or game.next_id != following:
                yield f"game={game_id} breaks its streak's chain"
            wins += is_won
            if ledger.streaks.get(game_id, wins) != wins:
                yield f"game={game_id} showed a streak of {ledger.streaks[game_id]}, not {wins}"


def _check_matches(ledger: Ledger, stored: dict[str, StoredGame]) -> Iterator[str]:
    for game_ids in _series(stored, lambda game: "games" in game.terms):
        players, wins = stored[game_ids[0]].players, [0, 0]
        for earlier, (game_id, following) in enumerate(pairwise([*game_ids, ""])):
            game = stored[game_id]
            loser = game.view.loser
            goes_on = loser is not None and earlier + 1 < game.terms["games"]
            if game.round != earlier or goes_on != bool(following) or game.next_id != following:
                yield f"game={game_id} breaks its match's chain"
            if game.players != players:
                yield f"game={game_id} does not alternate the starter"
            if game.score != tuple(wins):
                yield f"game={game_id} starts from the score {game.score}, not {wins}"
            if loser is not None:
                wins[1 - loser] += 1
            winner = None if wins[0] == wins[1] else wins.index(max(wins))
            if ledger.match_winners.get(game_id, winner) != winner:
                yield f"game={game_id} showed the wrong winner of its match"
            players, wins = (players[1], players[0]), wins[::-1]
