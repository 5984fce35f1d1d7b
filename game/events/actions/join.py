"""What a member does: joining, asking for their place back, and saying that they are ready."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.common.refusal import Refusal
from game.events import lessons
from game.events.actions.change import changing, fit_name, require_unended, update_members
from game.events.formats import format_of
from game.live.clock import service_clock
from game.live.jobs import wake_jobs
from game.models import Event, FinishedActivity, Member, Player
from game.models.event import NEVER_CAME
from game.names.keys import caseless
from game.names.rules import clean_name
from game.players.actions.guard import on_behalf_of
from game.players.guest_names import friendly_name

_NAMES_TRIED = 20


def join_event(code: str, player: Player, typed_name: str) -> None:
    """A visitor to a lasting class gets an empty place, and asks the host for it."""
    now = service_clock.now()
    if _is_member(code, player):
        return
    with on_behalf_of(player), changing(code) as event:
        pupil = lessons.card_holder_in(event, player.pk)
        must_ask = not pupil and lessons.is_visitor(event, player)
        has_asked = must_ask and event.members.filter(player=None, claimant=player).exists()
        if has_asked or _is_member(code, player):
            return
        _require_admitted(event, player)
        # A card answers a request in its holder's name, too.
        drop_requests(event, event.members.filter(Q(claimant=player) | Q(player=player)))
        _require_room(event)
        if pupil:
            lessons.add_member(event, pupil, is_here=True)
            return
        name = _given_name(event) if event.gives_names else fit_name(typed_name)
        if event.group and caseless(name) in event.group.name_keys():
            problem = _("A pupil of this class has that name. If it is you, go back for your card.")
            raise Refusal("name_taken", problem)
        require_free_name(event, name)
        standing = {"claimant": player} if must_ask else {"player": player, "ready_at": now}
        event.members.create(name=name, name_key=caseless(name), **standing)


def _is_member(code: str, player: Player) -> bool:
    member = Member.objects.filter(event=code, player=player).first()
    if member and member.is_removed:
        raise Refusal("not_allowed", _("You have been taken out. Ask the host to let you back in."))
    if member and member.claimant_id:
        return member.pk not in lessons.awaited_in(member.event)
    return member is not None


def _require_admitted(event: Event, player: Player) -> None:
    if player.is_bot and not event.admits_bots:
        raise Refusal("not_allowed", _("A bot can only join an event whose host admits bots."))


def _require_room(event: Event) -> None:
    require_unended(event)
    _require_open_entry(event)
    if event.is_locked:
        raise Refusal("not_allowed", _("The door is locked. Ask the host to open it."))
    require_free_place(event)


def _require_open_entry(event: Event) -> None:
    if event.lesson_id:
        raise Refusal("not_allowed", _("Only the best of the class play in its final."))
    if event.rounds_begun:
        raise Refusal("not_allowed", _("This tournament has started, so nobody else can join."))


def require_free_place(event: Event) -> None:
    most = format_of(event).most_members
    # Those who were removed keep their rows, so they have a limit too.
    if event.members.filter(is_removed=False).count() >= most or event.members.count() > 3 * most:
        raise Refusal(
            "full",
            ngettext(
                "There is room for %(most)d person, and it is full.",
                "There is room for %(most)d people, and it is full.",
                most,
            )
            % {"most": most},
        )


def require_free_name(event: Event, name: str, *, other_than: int = 0) -> None:
    if event.members.filter(name_key=caseless(name)).exclude(pk=other_than).exists():
        raise Refusal("name_taken")


def _given_name(event: Event) -> str:
    taken = set(event.members.values_list("name_key", flat=True))
    names = (friendly_name() for _try in range(_NAMES_TRIED))
    free = (name for name in names if caseless(name) not in taken)
    return next(free, f"{friendly_name()} {len(taken) + 1}")


def ask_for_place(code: str, player: Player, typed_name: str) -> None:
    """From another device. The host must approve, even while the door is locked."""
    with on_behalf_of(player), changing(code) as event:
        if _is_member(code, player):
            return
        _require_admitted(event, player)
        require_unended(event)
        key = caseless(clean_name(typed_name))
        member = _place_called(event, key)
        if member is None or member.is_removed:
            raise Refusal("not_found", _("Nobody here has that name. Check how you wrote it."))
        if member.claimant_id not in (None, player.pk):
            raise Refusal("not_allowed", _("Another device asked for that name. Tell the host."))
        # Only the login of someone who sat down just to ask can become another's.
        if member.player and member.player.has_card and not player.is_one_off:
            raise Refusal("not_allowed", _("That name has a card. Log out first, then ask again."))
        drop_requests(event, event.members.filter(claimant=player).exclude(pk=member.pk))
        event.members.filter(pk=member.pk).update(claimant=player)


def _place_called(event: Event, key: str) -> Member | None:
    """A card holder who has not come yet gets one now, for as long as it is asked for."""
    pupil = lessons.pupil_called(event, key)
    if pupil is None:
        # Not of a pupil who has moved to another class, whom this teacher can no longer let in.
        here = Q(player__pupil=None) | Q(player__pupil__group=event.group_id or 0)
        return event.members.filter(here, name_key=key).first()
    if member := event.members.filter(player=pupil.player_id).first():
        return member
    _require_open_entry(event)
    require_free_place(event)
    return lessons.add_member(event, pupil, is_here=False)


def drop_requests(event: Event, places: QuerySet[Member]) -> None:
    """Call it while `changing` the event."""
    if event.group_id:
        for member in places.filter(NEVER_CAME):
            delete_member(event, member)
    places.exclude(claimant=None).update(claimant=None)


def delete_member(event: Event, member: Member) -> None:
    # The event's revision is a sum over its members, and must not fall.
    event.revision += member.revision
    member.delete()


def set_ready(event: Event, member: int, is_ready: bool) -> None:
    """A press that arrives once they are paired changes nothing."""
    require_unended(event)
    own = Member.objects.filter(pk=member, is_removed=False)
    if is_ready:
        free = own.filter(game="", ready_at=None)
        update_members(event.code, free, ready_at=service_clock.now(), is_paused=False)
        update_members(event.code, own.filter(is_paused=True), is_paused=False)
        wake_jobs(Event)
    else:
        update_members(event.code, own.filter(is_paused=False), ready_at=None, is_paused=True)


def note_finished(code: str, member: int, activity: str) -> None:
    """Call it in a transaction."""
    not_yet = Member.objects.filter(pk=member).exclude(activities__activity=activity)
    if update_members(code, not_yet):
        FinishedActivity.objects.get_or_create(member_id=member, activity=activity)
