"""What a teacher does to her register. Call each `as_teacher`."""

from collections.abc import Callable
from contextlib import suppress

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.common.refusal import Refusal
from game.common.wording import isolated
from game.events.actions import members
from game.events.actions.change import changing
from game.groups.cards import new_card
from game.live.news import PlayerChanged, tell_after_commit
from game.models import Group, Member, Player, Pupil, Revocation
from game.models.group import MOST_PUPILS
from game.names.keys import caseless
from game.names.rules import clean_name
from game.players.actions.admit import end_logins_of
from game.players.actions.sit import dismiss

after_move: list[Callable[[int], None]] = []
"""Run with the player's id, once a pupil is in another class. `game.wiring` lists them."""


def require_room(count: int) -> None:
    if count > MOST_PUPILS:
        problem = ngettext(
            "That would make %(count)d pupils, and a class has room for %(most)d pupil.",
            "That would make %(count)d pupils, and a class has room for %(most)d pupils.",
            MOST_PUPILS,
        )
        raise Refusal("full", problem % {"count": count, "most": MOST_PUPILS})


def add_pupils(group: Group, names: list[str]) -> list[Pupil]:
    """Passes over those whom it has, so that the whole register can be pasted again."""
    taken = group.name_keys()
    new = [name for name in names if caseless(name) not in taken]
    require_room(len(taken) + len(new))
    return [enrol(group, name) for name in new]


def enrol(group: Group, name: str, player: Player | None = None) -> Pupil:
    player = player or Player(is_pupil=True)
    player.name, player.has_chosen_name = name, True
    player.save()
    return group.pupils.create(player=player, name=name, card=new_card())


def rename_pupil(pupil: Pupil, typed: str) -> None:
    """In their lessons and games too, wherever nobody else has the name."""
    name = clean_name(typed)
    if caseless(name) != caseless(pupil.name):
        _require_free(pupil.group, name)
    pupil.name = name
    pupil.save(update_fields=["name"])
    Player.objects.filter(pk=pupil.player_id).update(name=name)
    tell_after_commit(PlayerChanged(pupil.player_id))
    for member in Member.objects.filter(player=pupil.player_id).order_by("event"):
        with suppress(Refusal), changing(member.event_id) as event:
            members.rename(event, member, name)


def move_pupil(pupil: Pupil, to: Group) -> None:
    """Their card and their own progress go with them. Their lessons stay with the old class."""
    _require_free(to, pupil.name)
    require_room(to.pupils.count() + 1)
    put_in_group(pupil, to)


def put_in_group(pupil: Pupil, to: Group) -> None:
    """For a move that has been checked already."""
    pupil.group = to
    pupil.save(update_fields=["group"])
    for step in after_move:
        step(pupil.player_id)
    tell_after_commit(PlayerChanged(pupil.player_id))


def _require_free(group: Group, name: str) -> None:
    if caseless(name) in group.name_keys():
        problem = _("%(class)s already has a pupil called %(name)s. Add a letter to one of them.")
        parts = {"class": isolated(group.name), "name": isolated(name)}
        raise Refusal("name_taken", problem % parts)


def replace_card(pupil: Pupil, card: str = "") -> None:
    """The old one stops working, on the devices where it is in use too."""
    Revocation.record("card", pupil)
    pupil.card = card or new_card()
    pupil.save(update_fields=["card"])
    end_logins_of(pupil.player)


def remove_pupil(pupil: Pupil) -> None:
    """With all their work. The others keep their games, with this pupil as Anonymous."""
    pupil.delete()
    dismiss(Player.objects.filter(pk=pupil.player_id))
