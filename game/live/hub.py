"""The parts of a serving process that sockets work with. `game.wiring` makes the one instance."""

from collections.abc import Callable
from typing import NamedTuple

from game.live.database import Database
from game.live.news import News
from game.live.rooms import Rooms
from game.live.token_sockets import TokenSockets


class Hub(NamedTuple):
    database: Database
    rooms: Rooms
    tell: Callable[[News], None]
    """From the event loop, to this process and every other."""
    token_sockets: TokenSockets
