"""Finished friend games in which a rematch is on offer. Raw SQL, since a crowd may ask at once."""

from collections.abc import Collection, Iterable
from datetime import timedelta

from django.db import connection
from django.utils import timezone

from game.models.game import PLAYER_FIELDS
from game.play.queries.games import load_matches
from game.play.queries.unfinished import GameInBrief, id_list
from game.referee.match import Match
from game.referee.offers import awaits_rematch_answer
from game.referee.terms import DAY_MS

REMATCH_LIKELY_FOR = timedelta(hours=1)
OFFER_AWAITED_FOR = timedelta(days=14)
MOST_REMATCHES_LISTED = 20

# Each part repeats the condition of its partial index, so that SQLite uses it.
_SELECT = " UNION ALL ".join(
    f"SELECT {field}_id, id, revision, mode, finished_at FROM game_game "
    f"WHERE {field}_id IN ({{players}}) AND mode = 'friend' AND status = 'finished' "
    "AND NOT (offer0 IS NULL AND offer1 IS NULL AND offer2 IS NULL) "
    "AND next_id = '' AND finished_at > %(oldest)s "
    f"AND (finished_at > %(fresh)s OR clock_seconds >= {DAY_MS // 1000})"
    for field in PLAYER_FIELDS
)


def with_rematch_offers(players: Collection[int]) -> list[GameInBrief]:
    """Newest first. After a game at one sitting, whoever offered has soon gone."""
    ages = {"fresh": REMATCH_LIKELY_FOR, "oldest": OFFER_AWAITED_FOR}
    now, as_stored = timezone.now(), connection.ops.adapt_datetimefield_value
    with connection.cursor() as cursor:
        cursor.execute(
            f"{_SELECT.format(players=id_list(players))} ORDER BY finished_at DESC",
            {name: as_stored(now - age) for name, age in ages.items()},
        )
        return [GameInBrief(*row[:-1]) for row in cursor.fetchall()]


def rematches_to_answer(player: int, offered: Iterable[str]) -> list[Match]:
    """`offered` holds the ids of their games from `with_rematch_offers`."""
    game_ids = list(offered)[:MOST_REMATCHES_LISTED]
    matches = sorted(load_matches(game_ids), key=lambda match: game_ids.index(match.id))
    return [match for match in matches if awaits_rematch_answer(match, player)]
