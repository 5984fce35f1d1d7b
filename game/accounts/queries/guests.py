"""The guest who held a browser before it logged in or signed up."""

from django.http import HttpRequest

from game.events.class_people import classes_hosted_by
from game.events.queries import hosted_by, joined_by
from game.learn.queries.progress import has_progress
from game.models import Entry, Player
from game.models.login import GUEST_KEY
from game.names.keys import caseless
from game.play.queries.games import games_of
from game.players.actor import current_player


def guest_to_bring(request: HttpRequest) -> Player | None:
    """The guest set aside, if they have anything to bring and no ban that a merge would shed."""
    owner = current_player(request)
    # A person's games would put a bot in the Hall of Fame and in classes.
    may_bring = owner and owner.account_id and not owner.is_bot
    number = request.session.get(GUEST_KEY) if may_bring else None
    guests = Player.objects.filter(account=None, departure=None)
    guest = guests.filter(pk=number).first() if number else None
    return guest if guest and not guest.is_banned and has_anything_to_bring(guest) else None


def has_anything_to_bring(guest: Player) -> bool:
    events = hosted_by(guest.pk) | joined_by(guest.pk)
    return games_of(guest.pk).exists() or events.exists() or has_progress(guest)


def is_teacher(player: Player) -> bool:
    return player.teaching.exists() or classes_hosted_by(player.pk).exists()


def other_names(guest: Player, name: str) -> list[str]:
    """The names that the guest has gone by, which an account called `name` would replace."""
    used = [guest.name] if guest.has_chosen_name else []
    used += guest.entries.order_by("-pk").values_list("name", flat=True)
    return list(
        {caseless(each): each for each in used if caseless(each) != caseless(name)}.values()
    )


def entries_saved_as(guest: Player, name: str) -> list[Entry]:
    """Less those that a moderator keeps off the boards, which stay with the ruling."""
    entries = guest.entries.filter(is_hidden=False, player__is_barred=False).select_related("game")
    return [entry for entry in entries if caseless(entry.name) == caseless(name)]


def is_gone(player: int) -> bool:
    """Deleted or merged, even if some of their games have yet to follow."""
    return not Player.objects.filter(pk=player, departure=None).exists()
