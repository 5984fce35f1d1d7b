"""Keeps the service clock beating, and lets the process rest while nobody needs it."""

from game.common.refusal import Refusal
from game.live.attendance import AttendanceRecorder
from game.live.clock import service_clock
from game.live.database import Database
from game.live.jobs import Scheduler
from game.live.loop import loop_time
from game.live.rooms import Rooms
from game.models import Game

_AWAKE_AFTER_A_VISIT_SECONDS = 5
_SOON_MS = 3_600_000
"""An outage shorter than a rest goes unnoticed, so no clock with less left than this may run."""


def _is_a_game_due_soon() -> bool:
    return Game.objects.filter(due_at__lt=service_clock.at_most() + _SOON_MS).exists()


class Pacemaker:
    def __init__(self, rooms: Rooms, scheduler: Scheduler, attendance: AttendanceRecorder) -> None:
        self._rooms = rooms
        self._scheduler = scheduler
        self._attendance = attendance
        self._visited_at = 0.0

    def note_visit(self) -> None:
        self._visited_at = loop_time()
        self._set_resting(False)

    def _set_resting(self, is_resting: bool) -> None:
        service_clock.may_rest = is_resting
        self._scheduler.set_resting(is_resting)

    async def beat(self, database: Database) -> None:
        if self._rooms.any_open():
            self.note_visit()
        visited_at = self._visited_at
        try:
            if loop_time() - visited_at > _AWAKE_AFTER_A_VISIT_SECONDS:
                is_needed = await database.read(_is_a_game_due_soon)
                self._set_resting(not is_needed and visited_at == self._visited_at)
            await self._attendance.report_alive(database)
        except Refusal:
            self.note_visit()
