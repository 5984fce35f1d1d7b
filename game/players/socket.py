"""A socket that knows who opened it."""

from contextlib import suppress

from game.common.refusal import Refusal
from game.live.loop import spawn
from game.live.socket import SiteSocket
from game.players.actor import Actor


class PlayerSocket(SiteSocket):
    actor: Actor
    """As last checked. Stored changes are checked again as they are written."""
    _is_check_waiting = False

    def check_again(self) -> None:
        if not self._is_check_waiting:
            self._is_check_waiting = True
            spawn(self._check())

    async def _check(self) -> None:
        self._is_check_waiting = False
        with suppress(Refusal):
            await self.check_rights()

    async def check_rights(self) -> None:
        """Reads the actor again, and drops whatever they may no longer follow."""
        raise NotImplementedError
