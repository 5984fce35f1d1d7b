"""What proves that a request or a socket is a certain player's."""

from typing import NamedTuple

from game.models import Player
from game.players.queries.logins import find_player


class LoginCookie(NamedTuple):
    key: str

    @property
    def holder_sql(self) -> str:
        return "SELECT player_id FROM game_login WHERE session_key = %s"

    def find_player(self) -> Player | None:
        return find_player(self.key)


class BearerToken(NamedTuple):
    key: str
    """The token's digest. The token goes no further than the header, so no log can show it."""

    @property
    def holder_sql(self) -> str:
        return "SELECT player_id FROM game_token WHERE digest = %s"

    def find_player(self) -> Player | None:
        return Player.objects.filter(tokens__digest=self.key).first()


Credential = LoginCookie | BearerToken
"""`holder_sql` selects the id of the player whom `key` stands for, or nothing once it is void."""
