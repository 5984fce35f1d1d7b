"""Every topic that can be followed."""

from typing import Any

from game.events.topics import EVENTS
from game.fame.topics import BOARDS
from game.live.topic import Topic
from game.lobby.topics import LOBBY
from game.play.topics import GAMES, OWN_GAMES

TOPICS: tuple[Topic[Any], ...] = (GAMES, OWN_GAMES, EVENTS, BOARDS, LOBBY)
