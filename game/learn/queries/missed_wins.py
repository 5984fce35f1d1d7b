"""A player's own missed wins, as puzzles."""

from collections.abc import Iterator
from typing import NamedTuple

from game.learn.queries.chances import latest_chances
from game.learn.queries.progress import attempts_of
from game.play.queries.games import games_of
from game.referee.match import Match
from game.sim.chances import Chances
from game.sim.exercises import winning_lines
from game.sim.position import Position

GAMES_SEARCHED = 200


class MissedWin(NamedTuple):
    match: Match
    line: int
    """The number of the line that should have won, from 1."""
    position: Position

    @property
    def key(self) -> str:
        return f"{self.match.id}/{self.line}"


def missed_wins_in(match: Match, chances: Chances) -> Iterator[MissedWin]:
    """Less those in which every safe line won, which leave nothing to find."""
    for line in chances.missed:
        position = Position.replay(match.variant, match.position.moves[: line - 1])
        if len(winning_lines(position)) < len(position.safe_moves()):
            yield MissedWin(match, line, position)


def unsolved_missed_wins(player: int | None) -> list[MissedWin]:
    """First the untried, from the latest game back; then those tried longest ago."""
    if player is None:
        return []
    attempts = attempts_of(player, "missed")
    latest = latest_chances(games_of(player), player, GAMES_SEARCHED)
    missed = [each for match, chances in latest for each in missed_wins_in(match, chances)]
    failed = [each for each in missed if each.key in attempts and not attempts[each.key].is_solved]
    failed.sort(key=lambda each: attempts[each.key].tried_at)
    return [each for each in missed if each.key not in attempts] + failed
