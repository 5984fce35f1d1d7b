"""The guest who held a browser before it logged in."""

from django.http import HttpRequest

from game.models import Player
from game.models.login import GUEST_KEY
from game.play.queries.games import games_of


def guest_set_aside(request: HttpRequest) -> Player | None:
    guest = request.session.get(GUEST_KEY)
    return Player.objects.filter(pk=guest, account=None).first() if guest else None


def guest_to_bring(request: HttpRequest) -> Player | None:
    """The guest set aside, if they have games and no sanction that a merge would shed."""
    guest = guest_set_aside(request)
    if guest and not (guest.is_banned or guest.is_barred) and games_of(guest.pk).exists():
        return guest
    return None
