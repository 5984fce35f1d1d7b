"""Recording who is connected, and acting on who is not."""

from collections.abc import Iterable

from game.live.clock import service_clock
from game.live.link import PROCESS_ID
from game.live.presence import absences_from
from game.models import Attendance, Game, Process
from game.play.actions.change import change_game
from game.referee import endings
from game.referee.match import Match


def report_alive(players: int, last_report: int | None) -> tuple[int, bool]:
    """Returns the time of this report, and whether the last one was still stored.

    If it was not, the data has been restored, and this process's stored counts are void.
    """
    now = service_clock.now()
    status = {"beat_at": now, "players": players}
    if Process.objects.filter(pk=PROCESS_ID, beat_at=last_report or 0).update(**status):
        return now, True
    Process.objects.update_or_create(pk=PROCESS_ID, defaults=status)
    if last_report is not None:
        Attendance.objects.filter(process=PROCESS_ID, sockets__gt=0).update(
            sockets=0, changed_at=now
        )
    return now, last_report is None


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
