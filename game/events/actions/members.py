"""What a host does to one member, and what happens when a player is merged or deleted."""

import json
from collections.abc import Callable
from functools import partial

from django.db.models import F, Q
from django.utils.translation import gettext as _

from game.common.refusal import Refusal
from game.events.actions.change import changing, fit_name, require_unended
from game.events.actions.control import carry_on
from game.events.actions.create import delete_event
from game.events.actions.games import call_off
from game.events.actions.join import (
    delete_member,
    drop_requests,
    require_free_name,
    require_free_place,
)
from game.events.actions.rounds import require_rounds
from game.events.lessons import let_in_without_card
from game.events.queries import games_in, games_of_member, private_events
from game.live.clock import service_clock
from game.live.news import GameChanged, PlayerChanged, tell_after_commit
from game.models import Event, Game, Host, Member, Player
from game.models.event import NEVER_CAME
from game.names.keys import caseless
from game.play.actions.reseat import reseat, resign_all
from game.play.queries.games import games_of

_WORK_OF_AN_EVENT = 50
_WORK_OF_A_RENAME = 5

after_reclaim: list[Callable[[Event, Player, Player], None]] = []
"""Run with whoever had a place and whoever has it now. `game.wiring` lists them."""


def find_member(event: Event, member_id: int) -> Member:
    if member := event.members.filter(pk=member_id).first():
        return member
    raise Refusal("not_found", _("There is no such member."))


def _update(member: Member, **changes: object) -> None:
    """Only these columns: the finisher may be writing the score."""
    Member.objects.filter(pk=member.pk).update(**changes)
    if member.player_id:
        tell_after_commit(PlayerChanged(member.player_id))


def _in_class_and_finals(
    event: Event, member: Member, change: Callable[[Event, Member], None]
) -> None:
    """A pupil is one person in a class and its finals, so this changes each of their places."""
    lesson = event.lesson_id or event.code
    places = Member.objects.filter(Q(event=lesson) | Q(event__lesson=lesson)).exclude(pk=member.pk)
    change(event, member)
    for place in places.filter(player=member.player_id or 0).order_by("event"):
        with changing(place.event_id) as other:
            change(other, place)
            carry_on(other)


def withdraw(event: Event, member: Member) -> None:
    """From a tournament. Before its start they simply leave, if they could join it again."""
    require_rounds(event)
    require_unended(event)
    if event.rounds_begun or event.lesson_id:
        call_off(games_of_member(member))
        _update(member, is_withdrawn=True, is_paused=True, ready_at=None)
    elif not member.is_removed:
        delete_member(event, member)


def remove(event: Event, member: Member) -> None:
    """Whoever is removed from a final stays in its class."""
    if event.lesson_id:
        _remove(event, member)
    else:
        _in_class_and_finals(event, member, _remove)


def _remove(event: Event, member: Member) -> None:
    call_off(games_of_member(member))
    _update(member, is_removed=True, ready_at=None, claimant=None)


def readmit(event: Event, member: Member) -> None:
    if event.rounds_begun and member.seed is None:
        raise Refusal("not_allowed", _("This tournament has started, so nobody else can join."))
    if member.is_removed:
        require_free_place(event)
    if member.is_removed or member.is_withdrawn:
        ready_at = None if event.status == "ended" else service_clock.now()
        _update(member, is_removed=False, is_withdrawn=False, is_paused=False, ready_at=ready_at)


def rename(event: Event, member: Member, typed: str) -> None:
    name = fit_name(typed)

    def rename_in(event: Event, place: Member) -> None:
        require_free_name(event, name, other_than=place.pk)
        _rename(place, name)

    _in_class_and_finals(event, member, rename_in)
    _name_one_off_pupil(member.player_id, name)


def _name_one_off_pupil(player: int | None, name: str) -> None:
    Player.objects.filter(pk=player or 0, is_pupil=True, pupil=None).update(name=name)


def _rename(member: Member, name: str) -> None:
    games = games_of(member.player_id or 0) & games_in(member.event_id)
    rows = games.values_list("pk", "names", "player0", "revision")
    for game_id, names, first, revision in sorted(rows):
        renamed = json.loads(names)
        renamed[0 if first == member.player_id else 1] = name
        changes = {"names": json.dumps(renamed), "revision": F("revision") + 1}
        Game.objects.filter(pk=game_id).update(**changes)
        tell_after_commit(GameChanged(game_id, revision + 1, []))
    _update(member, name=name, name_key=caseless(name))


def approve(event: Event, member: Member, host: Player) -> None:
    """The place, its games and its work pass from the old device to the one that asked."""
    claimant = member.claimant
    if claimant is None:
        return
    event.members.filter(NEVER_CAME, pk=member.pk).update(ready_at=service_clock.now())
    if member.player and member.player.has_card:
        let_in_without_card(event, member, claimant, host)
        _update(member, claimant=None)
        return
    _in_class_and_finals(event, member, partial(_hand_over, heir=claimant))
    _name_one_off_pupil(claimant.pk, member.name)


def _hand_over(event: Event, member: Member, heir: Player) -> None:
    if event.members.filter(player=heir).exists():
        return
    if member.player is not None:
        reseat(games_in(event.code), member.player, heir)
        for step in after_reclaim:
            step(event, member.player, heir)
    _update(member, player=heir, claimant=None)


def deny(event: Event, member: Member) -> None:
    drop_requests(event, event.members.filter(pk=member.pk))


def hand_over_events(guest: Player, heir: Player) -> None:
    """Call it before the guest's games move. Where both are members, the heir's place stands."""
    for member in Member.objects.filter(player=guest).order_by("event"):
        with changing(member.event_id) as event:
            if event.members.filter(player=heir).exists():
                _vacate(member, guest)
            else:
                drop_requests(event, event.members.filter(claimant=heir))
                _update(member, player=heir)
    for code in Host.objects.filter(player=guest).values_list("event", flat=True):
        with changing(code) as event:
            Host.objects.get_or_create(event=event, player=heir)
            event.owner = heir if event.owner_id == guest.pk else event.owner


def leave_events(player: Player, most: int) -> int:
    """Call it before the player's games lose their seats. Their own classes go with them.

    It counts its work in rows, and stops between two events once that reaches `most`.
    """
    work = 0
    for code in private_events().filter(owner=player).values_list("pk", flat=True):
        if work >= most:
            return work
        work += _WORK_OF_AN_EVENT + games_in(code).count()
        delete_event(code)
    for member in Member.objects.filter(Q(player=player) | Q(claimant=player)).order_by("event"):
        if work >= most:
            return work
        work += _WORK_OF_AN_EVENT
        with changing(member.event_id) as event:
            if member.player_id == player.pk:
                games = games_of(player.pk) & games_in(member.event_id)
                work += _WORK_OF_A_RENAME * games.count()
                _rename(member, "")
                _vacate(member, player)
            else:
                deny(event, member)
    return work


def _vacate(member: Member, player: Player) -> None:
    """The place keeps its score, since its games still count for the others."""
    games = games_of(player.pk) & games_in(member.event_id)
    resign_all(games, player)
    reseat(games, player, None)
    _update(member, player=None, ready_at=None)
