"""The sockets that tokens have opened on this process.

It asks the database rather than waiting for news, so it works alike with and without Redis.
"""

from collections.abc import Collection
from typing import Protocol

from django.utils import timezone

from game.common.refusal import Refusal
from game.live.database import Database
from game.models import Token

CHECK_EVERY_SECONDS = 0.5


class Closable(Protocol):
    def shut_out(self, why: Refusal) -> None: ...


def _refusals(digests: Collection[str]) -> dict[str, Refusal]:
    """For each token that may not have a socket, why not."""
    found = Token.objects.filter(digest__in=digests).values_list("digest", "player__banned_until")
    bans, now = dict(found), timezone.now()
    refusals = {digest: Refusal("bad_token") for digest in digests if digest not in bans}
    refusals.update((each, Refusal("banned")) for each, end in bans.items() if end and end > now)
    return refusals


class TokenSockets:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._digests: dict[Closable, str] = {}

    async def admit(self, digest: str) -> None:
        """Refuses a token that is void, or whose player is banned."""
        if refusal := (await self._database.read_for_arrival(_refusals, [digest])).get(digest):
            raise refusal

    def watch(self, socket: Closable, digest: str) -> None:
        self._digests[socket] = digest

    def forget(self, socket: Closable) -> None:
        self._digests.pop(socket, None)

    async def close_refused(self, database: Database) -> None:
        if not self._digests:
            return
        refusals = await database.read(_refusals, set(self._digests.values()))
        for socket, digest in list(self._digests.items()):
            if digest in refusals:
                self.forget(socket)
                socket.shut_out(refusals[digest])
