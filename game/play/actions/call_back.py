"""Notes, with a game's change, that its players' browsers may be owed a notice.

`game.push` decides later whether they are, from the waiting list.
"""

from django.db import connection

from game.live.jobs import wake_jobs
from game.models import PushNotice
from game.referee.match import Match

SETTLE_MS = 3_000
"""Time for a page to open the game, or for a quick answer to make the notice needless."""

_OWE = """INSERT INTO game_pushnotice (subscription_id, game, due_at)
    SELECT id, %s, %s FROM game_pushsubscription WHERE player_id IN ({players})
    ON CONFLICT (subscription_id, game) DO UPDATE SET due_at = excluded.due_at, tries = 0"""


def may_call_back(match: Match) -> bool:
    """False for every move of a game at one sitting, which so costs no statement more."""
    terms = match.terms
    if terms.days or match.invitee or (match.offers and match.offering("takeback")):
        return True
    return terms.event_round is not None and (not match.position.ply or terms.chooser is not None)


def owe_notices(matches: list[Match], now: int) -> None:
    """Call it in the transaction that stores them."""
    for match in matches:
        if players := ",".join(f"{player:d}" for player in match.players_and_invitee):
            with connection.cursor() as cursor:
                cursor.execute(_OWE.format(players=players), [match.id, now + SETTLE_MS])
                if cursor.rowcount:
                    wake_jobs(PushNotice)
