"""What a member does: joining, asking for their place back, and saying that they are ready."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.common.refusal import Refusal
from game.events.actions.change import changing, fit_name, require_unended, update_members
from game.events.formats import format_of
from game.live.clock import service_clock
from game.live.jobs import wake_jobs
from game.models import Event, FinishedActivity, Member, Player
from game.names.keys import caseless
from game.names.rules import clean_name
from game.players.actions.guard import on_behalf_of
from game.players.guest_names import friendly_name

_NAMES_TRIED = 20


def join_event(code: str, player: Player, typed_name: str) -> None:
    now = service_clock.now()
    if _is_member(code, player):
        return
    with on_behalf_of(player), changing(code) as event:
        if _is_member(code, player):
            return
        _require_admitted(event, player)
        _require_room(event)
        name = _given_name(event) if event.gives_names else fit_name(typed_name)
        require_free_name(event, name)
        event.members.filter(claimant=player).update(claimant=None)
        event.members.create(player=player, name=name, name_key=caseless(name), ready_at=now)


def _is_member(code: str, player: Player) -> bool:
    member = Member.objects.filter(event=code, player=player).first()
    if member and member.is_removed:
        raise Refusal("not_allowed", _("You have been taken out. Ask the host to let you back in."))
    return member is not None


def _require_admitted(event: Event, player: Player) -> None:
    if player.is_bot and not event.admits_bots:
        raise Refusal("not_allowed", _("A bot can only join an arena whose host admits bots."))


def _require_room(event: Event) -> None:
    require_unended(event)
    if event.is_locked:
        raise Refusal("not_allowed", _("The door is locked. Ask the host to open it."))
    require_free_place(event)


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
        member = event.members.filter(name_key=key, is_removed=False).first()
        if member is None:
            raise Refusal("not_found", _("Nobody here has that name. Check how you wrote it."))
        if member.claimant_id not in (None, player.pk):
            raise Refusal("not_allowed", _("Another device asked for that name. Tell the host."))
        event.members.filter(claimant=player).update(claimant=None)
        event.members.filter(pk=member.pk).update(claimant=player)


def withdraw_request(code: str, player: Player) -> None:
    with on_behalf_of(player):
        update_members(code, Member.objects.filter(claimant=player), claimant=None)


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
