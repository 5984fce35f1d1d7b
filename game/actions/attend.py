"""Recording who is connected, and acting on who is not."""

from collections.abc import Iterable

from game.actions.change import change_game
from game.actions.keep_time import service_clock
from game.models import Attendance, Game
from game.queries.presence import absences_from
from game.referee import endings
from game.referee.match import Match
from game.rooms.link import PROCESS_ID


def record_attendance(counts: Iterable[tuple[str, int, int]]) -> None:
    """Stores this process's counts, each a game, a seat and its open sockets."""
    now = service_clock.now()
    Attendance.objects.bulk_create(
        [
            Attendance(game=game, seat=seat, process=PROCESS_ID, sockets=sockets, changed_at=now)
            for game, seat, sockets in counts
        ],
        update_conflicts=True,
        unique_fields=["game", "seat", "process"],
        update_fields=["sockets", "changed_at"],
    )


def claim(match: Match, now: int, *, player: int | None) -> Match:
    """A transition: `endings.claim` on the stored attendance."""
    return endings.claim(match, now, player=player, absences=absences_from(match, now))


def sweep_game(game_id: str) -> Match:
    """Settles a game that has come due, and says when to look at it next."""
    match = change_game(
        game_id,
        lambda match, now: endings.end_if_deserted(match, now, absences=absences_from(match, now)),
    )
    unchanged = Game.objects.filter(pk=game_id, revision=match.revision)
    unchanged.update(due_at=endings.next_due(match, service_clock.now()))
    return match
