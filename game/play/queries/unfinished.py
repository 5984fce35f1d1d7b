"""Players' unfinished games in brief. Raw SQL, since a whole crowd may ask at once."""

from collections.abc import Collection
from typing import NamedTuple

from django.db import connection

from game.models.game import PLAYER_FIELDS


class GameInBrief(NamedTuple):
    player: int
    game: str
    revision: int
    mode: str


# Each part repeats the condition of its partial index, so that SQLite uses it.
_SELECT = " UNION ALL ".join(
    f"SELECT {field}_id, id, revision, mode FROM game_game "
    f"WHERE {field}_id IN ({{players}}) AND {field}_id IS NOT NULL AND finished_at IS NULL"
    for field in (*PLAYER_FIELDS, "invitee")
)


def id_list(players: Collection[int]) -> str:
    return ",".join(f"{player:d}" for player in players) or "NULL"


def unfinished_among(players: Collection[int]) -> list[GameInBrief]:
    """Includes the challenges to them."""
    with connection.cursor() as cursor:
        cursor.execute(_SELECT.format(players=id_list(players)))
        return list(map(GameInBrief._make, cursor.fetchall()))


def paired_games(players: Collection[int]) -> dict[int, str]:
    """The id of each one's unfinished paired game, if they have one."""
    return {each.player: each.game for each in unfinished_among(players) if each.mode == "paired"}
