from typing import Any

from django.urls import re_path
from django.utils.translation import gettext as _

from game.common.refusal import Refusal
from game.live.hub import Hub
from game.live.socket import SiteSocket
from game.play.socket import GameSocket
from game.play.thinker import Thinker
from game.referee.match import ID_PATTERN
from game.site.live_socket import HallOfFameSocket, LiveSocket


class NoSuchSocket(SiteSocket):
    async def connect(self) -> None:
        raise Refusal(
            "not_found", _("A socket opens at /ws/live, or at /ws/games/ and a game’s id.")
        )


def socket_routes(hub: Hub, thinker: Thinker) -> list[Any]:
    game = GameSocket.as_asgi(hub=hub, thinker=thinker)
    return [
        re_path(rf"^ws/games/(?P<game_id>{ID_PATTERN})\Z", game),
        re_path(r"^ws/live\Z", LiveSocket.as_asgi(hub=hub)),
        re_path(r"^ws/hall-of-fame\Z", HallOfFameSocket.as_asgi(hub=hub)),
        re_path("", NoSuchSocket.as_asgi(hub=hub)),
    ]
