"""Who it is that joins. In a class, a guest sits down as a new person who exists for it alone."""

from collections.abc import Callable

from django.conf import settings
from django.db.models import Q
from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.utils import timezone
from django.utils.crypto import salted_hmac

from game import limits
from game.common.shared_limits import spend_shared
from game.events.actions.change import changing, lock_event
from game.events.actions.create import add_host
from game.events.actions.join import drop_requests
from game.events.class_people import classes_hosted_by
from game.events.queries import Roster
from game.live.news import PlayerChanged, tell_after_commit
from game.models import Event, Member, Player, Sitting
from game.names.keys import caseless
from game.names.rules import clean_name
from game.players.actions.guard import on_behalf_of
from game.players.actions.lock import between_removals
from game.players.actions.sit import attend_lesson, leave, own_sitting, sit_down
from game.players.actor import acting_player, current_player
from game.players.guest_names import friendly_name
from game.players.queries.logins import require_no_pupil, require_unbanned

AskToEnter = Callable[[str, Player, str], None]
"""Takes the event's code, the player and the name that they typed."""


def enter(request: HttpRequest, roster: Roster, typed: str, ask: AskToEnter) -> None:
    """A refusal leaves whoever sits at the device where they are."""
    event, player = roster.event, current_player(request)
    if player:
        require_unbanned(player)
        limits.EVENT_REQUESTS_PER_PLAYER.spend(player.pk)
    if not roster.format.is_private:
        ask(event.code, _outside_class(request), typed)
    elif player and _joins_as_themselves(request, roster, player, typed):
        ask(event.code, player, typed)
        if player.is_pupil and event.status != "ended":
            attend(request, event)
    else:
        _sit_down_as_new_pupil(request, event.code, typed, ask)


def attend(request: HttpRequest, event: Event) -> None:
    """A sitting follows its lesson, and closes after it. A tournament over days is no lesson."""
    if not event.days:
        attend_lesson(request, event.code)


def _outside_class(request: HttpRequest) -> Player:
    """A card holder has to leave by choice. Any other pupil is nobody outside their class."""
    player = current_player(request)
    if player and player.is_one_off:
        leave(request)
    player = acting_player(request)
    require_no_pupil(player)
    return player


def _key_of(typed: str) -> str:
    return caseless(clean_name(typed)) if typed.strip() else ""


def _joins_as_themselves(request: HttpRequest, roster: Roster, player: Player, typed: str) -> bool:
    event = roster.event
    if player.account_id or player.pk in roster.hosts:
        return True
    if player.has_card:
        return player.pupil.group_id == event.group_id
    key = _key_of(typed)
    if not key and player.pk in roster.onlookers:
        return True
    member = event.members.filter(player=player).first()
    # A guest's own place was stored without a sitting, so what they typed is not known.
    if member and (key in ("", member.name_key) or (event.gives_names and not player.is_pupil)):
        return True
    return own_sitting(request).filter(lesson=event, typed_name=key).exists()


def _receipt(request: HttpRequest, key: str) -> str:
    """The same for a request that is sent again because its answer, with the cookie, was lost."""
    browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME) or get_token(request)
    cookies = (browser, request.COOKIES.get(settings.SESSION_COOKIE_NAME))
    return salted_hmac("sitting", ascii((cookies, key)), algorithm="sha256").hexdigest()


def _sit_down_as_new_pupil(request: HttpRequest, code: str, typed: str, ask: AskToEnter) -> None:
    key = _key_of(typed)
    receipt = _receipt(request, key)
    spend_shared(request, limits.PLAYERS_PER_BROWSER, limits.PLAYERS_PER_ADDRESS)
    with between_removals():
        # So that the second of two taps waits, and finds the sitting of the first.
        lock_event(code)
        earlier = Sitting.objects.filter(lesson=code, receipt=receipt, ends_at__gt=timezone.now())
        pupil = Player.objects.filter(logins__sitting__in=earlier).first()
        pupil = pupil or Player.objects.create(is_pupil=True, has_chosen_name=True)
        ask(code, pupil, typed)
        # Not the name on another's place, which may say more than the asker knows.
        own = Member.objects.filter(Q(player=pupil) | Q(player=None, claimant=pupil), event=code)
        Player.objects.filter(pk=pupil.pk).update(
            name=own.values_list("name", flat=True).first() or clean_name(typed)
        )
        sitting = sit_down(request, pupil)
        sitting.lesson_id, sitting.typed_name, sitting.receipt = code, key, receipt
        sitting.save()


def turn_back(request: HttpRequest, code: str) -> None:
    """Takes back a request for a place. Someone who sat down only to ask for it leaves."""
    player = current_player(request)
    if player is None or not Member.objects.filter(event=code, claimant=player).exists():
        return
    with on_behalf_of(player), changing(code) as event:
        drop_requests(event, event.members.filter(claimant=player))
    if player.is_one_off:
        leave(request)


def take_controls(request: HttpRequest, roster: Roster, key: str) -> None:
    """By the hosts' link. A class's controls are lent to a sitting, not to the device's guest."""
    event, player = roster.event, current_player(request)
    if not roster.format.is_private:
        add_host(event.code, _outside_class(request), key)
    elif player and (player.account_id or (player.is_sitting and not player.is_pupil)):
        add_host(event.code, player, key)
    elif not (player and player.pk in roster.hosts):
        if player:
            require_unbanned(player)
        spend_shared(request, limits.PLAYERS_PER_BROWSER, limits.PLAYERS_PER_ADDRESS)
        with between_removals():
            teacher = Player.objects.create(name=friendly_name())
            add_host(event.code, teacher, key)
            sit_down(request, teacher)


def give_up_controls(teacher: Player) -> None:
    """A guest's classes stay, for whoever has their hosts' links."""
    with on_behalf_of(teacher):
        for code in sorted(classes_hosted_by(teacher.pk).values_list("pk", flat=True)):
            with changing(code) as event:
                event.hosts.filter(player=teacher).delete()
                if event.owner_id == teacher.pk:
                    event.owner = None
        tell_after_commit(PlayerChanged(teacher.pk))
