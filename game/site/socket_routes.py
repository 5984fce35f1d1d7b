from typing import Any

from django.urls import re_path

from game.common.refusal import Refusal
from game.fame.socket import HallOfFameSocket
from game.live.socket import SiteSocket
from game.play.socket import GameSocket
from game.referee.match import ID_PATTERN


class NoSuchSocket(SiteSocket):
    async def connect(self) -> None:
        raise Refusal("not_found")


socket_routes: list[Any] = [
    re_path(rf"^ws/games/(?P<game_id>{ID_PATTERN})\Z", GameSocket.as_asgi()),
    re_path(r"^ws/hall-of-fame\Z", HallOfFameSocket.as_asgi()),
    re_path("", NoSuchSocket.as_asgi()),
]
