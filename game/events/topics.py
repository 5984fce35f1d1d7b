"""The topic `event:CODE`."""

import zlib
from collections.abc import Sequence

from django.utils.translation import gettext as _

from game import limits
from game.common.refusal import Refusal
from game.events.codes import read_code
from game.events.queries import Roster, read_roster
from game.events.state import event_encoder
from game.live.topic import Encoder, Topic


class EventTopic(Topic[Roster]):
    name = "event"

    def key_for(self, argument: str, player: int | None) -> str:
        return read_code(argument)

    def read(self, keys: list[str]) -> dict[str, Roster]:
        return {code: roster for code in keys if (roster := read_roster(code))}

    def admit(self, snapshot: Roster | None, asker: limits.Asker) -> Roster:
        """Past the limit a right code is refused like a wrong one, but never to those inside."""
        if snapshot and snapshot.is_inside(asker.player):
            return snapshot
        # The browser first, so that one guesser's refused tries cost their school nothing.
        charges = (
            (limits.WRONG_CODES_PER_BROWSER, asker.browser),
            (limits.WRONG_CODES_PER_ADDRESS, asker.network),
        )
        for limit, who in charges:
            (limit.require_unspent if snapshot else limit.spend)(who)
        if snapshot is None:
            raise Refusal("not_found", _("Nothing has that code. Check it and try again."))
        return snapshot

    def revision_of(self, snapshot: Roster) -> str:
        """Who is present changes with time alone, so it is no part of the stored revision."""
        return f"{snapshot.revision}.{zlib.crc32(str(sorted(snapshot.present)).encode())}"

    def is_newer(self, snapshot: Roster, than: Roster) -> bool:
        return self.revision_of(snapshot) != self.revision_of(than)

    def encoder(self, snapshot: Roster, now: int) -> Encoder:
        return event_encoder(snapshot)

    def counted_as(self, snapshot: Roster, player: int | None, at_board: bool) -> Sequence[int]:
        place = snapshot.place_of(player)
        return [place.id] if place else []

    def reseats(self, before: Roster, after: Roster) -> bool:
        return before.by_player.keys() != after.by_player.keys()


EVENTS = EventTopic()
