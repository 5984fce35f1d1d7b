"""Whether a player has anything to wait for, which is when a page follows their games."""

from django.db.models import Q
from django.utils import timezone

from game.models import Game, Player, Seek
from game.models.game import HAS_OFFER
from game.play.queries.games import games_of
from game.play.queries.rematches import OFFER_AWAITED_FOR, REMATCH_LIKELY_FOR
from game.referee.terms import modes_with


def may_get_a_game(player: Player) -> bool:
    """Whether one may come without their doing: by a challenge, or by their seek."""
    if player.account_id and player.takes_challenges:
        return True
    return Seek.objects.filter(player=player).exists()


def awaits_news(player: int, *, apart_from: str | None = None) -> bool:
    """True with an unfinished game between people, or a finished one that may get a rematch.

    `apart_from` is a game whose series is left out. So are events, which have their own bar.
    """
    now = timezone.now()
    is_fresh = Q(finished_at__gt=now - REMATCH_LIKELY_FOR)
    has_offer = Q(finished_at__gt=now - OFFER_AWAITED_FOR) & HAS_OFFER
    may_go_on = Q(mode__in=modes_with("rematch"), status="finished", next_id="")
    between_people = games_of(player).filter(mode__in=modes_with("presence"), event="")
    games = between_people.filter(Q(finished_at=None) | may_go_on & (is_fresh | has_offer))
    if apart_from:
        games = games.exclude(series__in=Game.objects.filter(id=apart_from).values("series"))
    return games.exists()
