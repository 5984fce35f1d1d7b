"""The one finisher: all that follows from the end of a game, whatever ended it."""

from collections.abc import Callable

from game.play.actions.store import insert_games, log_after_commit
from game.referee.match import Match
from game.referee.series import successor

after_finish: list[Callable[[Match], None]] = []
"""What other features do then. `game.wiring` lists them."""


def finish(match: Match, now: int) -> None:
    """Call it in the savepoint that stores the end. Only one write can, so it runs once."""
    log_after_commit("game=%s ended: %s, loser %s", match.id, match.reason, match.loser)
    if match.next_id:
        start_next_game(match, now)
    for step in after_finish:
        step(match)


def start_next_game(match: Match, now: int) -> None:
    assert match.next_id is not None
    insert_games([successor(match, now, match.next_id)], now)
