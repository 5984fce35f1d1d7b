"""Taking a player out of their games, when they are merged or deleted."""

from contextlib import suppress
from functools import partial

from django.db.models import F, QuerySet

from game.common.refusal import Refusal
from game.models import Game, Player
from game.models.game import PLAYER_FIELDS
from game.play.actions.change import change_game
from game.referee import endings


def resign_all(games: QuerySet[Game], player: Player) -> None:
    for game_id in games.filter(finished_at=None).order_by("pk").values_list("pk", flat=True):
        # It may have ended a moment ago.
        with suppress(Refusal):
            change_game(game_id, partial(endings.resign, player=player.pk))


def reseat(games: QuerySet[Game], player: Player, heir: Player | None) -> None:
    """The new revision makes every process read these games again before it writes to one."""
    for field in PLAYER_FIELDS:
        seated = games.filter(**{field: player})
        if heir is None:
            seated.filter(next_id="").update(offers="")
        seated.update(**{field: heir}, revision=F("revision") + 1)
