"""What moderators do. Each action checks, changes, logs and tells in one transaction."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import partial
from typing import Any

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from game.common.refusal import Refusal
from game.events.actions.control import end_by_moderator
from game.fame.actions.rank import rerank
from game.fame.topics import note_boards_changed
from game.live.news import PlayerChanged, tell_after_commit
from game.models import Account, Entry, Event, Notice, Player, Report, Ruling
from game.models.moderation import MAX_REASON_LENGTH
from game.models.player import FOR_GOOD
from game.moderation.queries import load_match_outside_classes, require_authority
from game.names.rules import clean_name
from game.play.actions.change import change_game
from game.play.actions.reseat import stop_shared_games
from game.players.actions.guard import require_present
from game.players.actions.lock import one_at_a_time, removing_players
from game.players.actions.rename import adopt_name, show_name, stand_in_name
from game.players.queries.names import rulings_in_force
from game.ratings.actions.refund import refund_opponents, update_listing, withdraw_refunds
from game.referee import endings

Kind = Ruling.Kind

SANCTIONS = (Kind.HIDE, Kind.REPLACE, Kind.BAR, Kind.REFUND, Kind.BAN)
_COMPLAINTS = ~Q(kind=Report.Kind.HELD)
_SAME_LENGTH_WITHIN = timedelta(minutes=1)


class AlreadyDone(Refusal):
    """What the ruling asks for is so already, as when its form is sent twice."""

    def __init__(self, message: str) -> None:
        super().__init__("not_allowed", message)


def hide_entry(moderator: Account, entry: Entry, reason: str) -> None:
    player = entry.player
    with _ruling(moderator, Kind.HIDE, player, reason, _COMPLAINTS & Q(entry=entry)) as details:
        if not player.entries.filter(pk=entry.pk, is_hidden=False).update(is_hidden=True):
            raise AlreadyDone(_("That entry is already hidden."))
        details.update(entry=entry.pk, streak=entry.streak)


def replace_name(moderator: Account, player: Player, old: str, new: str, reason: str) -> None:
    """Wherever the player is shown as `old`. An account still logs in as it did."""
    about_it = Q(kind=Report.Kind.NAME, name=old)
    with _ruling(moderator, Kind.REPLACE, player, reason, about_it) as details:
        new = clean_name(new) if new.strip() else stand_in_name()
        if new == old:
            raise Refusal("bad_name", _("That is the same name. Type another, or leave it empty."))
        entries = list(player.entries.filter(name=old).values_list("pk", flat=True))
        if not entries and player.name != old:
            raise AlreadyDone(_("The player no longer uses that name."))
        details.update(old=old, new=new, entries=entries, in_rooms=player.name == old)
        _swap_name(player, old, new, details)


def bar(moderator: Account, player: Player, reason: str) -> None:
    with _ruling(moderator, Kind.BAR, player, reason, Q(kind=Report.Kind.CHEATING)):
        if player.is_barred:
            raise AlreadyDone(_("The player is already barred."))


def refund(moderator: Account, player: Player, reason: str) -> None:
    """Bars a cheat, and gives their opponents back what they lost."""
    with _ruling(moderator, Kind.REFUND, player, reason, Q(kind=Report.Kind.CHEATING)) as details:
        if rulings_in_force(player.pk).filter(kind=Kind.REFUND).exists():
            raise AlreadyDone(_("The player’s opponents have already been refunded."))
        details["refunds"] = refund_opponents(player)


def ban(moderator: Account, player: Player, length: timedelta | None, reason: str) -> None:
    """For good if `length` is None. Friend games are called off, so that nobody is left waiting."""
    with _ruling(moderator, Kind.BAN, player, reason, _COMPLAINTS) as details:
        if _has_same_ban(player, length, _clean_reason(reason)):
            raise AlreadyDone(_("The player already has a ban of that length for that reason."))
        details["until"] = (timezone.now() + length if length else FOR_GOOD).isoformat()
        stop_shared_games(player.pk)


def judge_name(moderator: Account, held: Report, approve: bool, reason: str) -> None:
    player, entry = held.player, held.entry
    kind = Kind.APPROVE if approve else Kind.REJECT
    with _ruling(moderator, kind, player, reason, Q(pk=held.pk)) as details:
        if not player.reports.filter(pk=held.pk, kind=Report.Kind.HELD, closed_by=None).exists():
            raise AlreadyDone(_("That name is no longer waiting."))
        if not approve:
            details["old"] = held.name
        elif entry:
            details.update(old=entry.name, new=held.name, entries=[entry.pk], in_rooms=False)
            _swap_name(player, entry.name, held.name, details)
        else:
            details.update(old=player.name, new=held.name, entries=[], in_rooms=True)
            adopt_name(player, held.name)


def dismiss_reports(moderator: Account, player: Player, reason: str) -> None:
    with _ruling(moderator, Kind.DISMISS, player, reason, _COMPLAINTS):
        if not player.reports.filter(_COMPLAINTS, closed_by=None).exists():
            raise AlreadyDone(_("There are no open reports to close."))


def end_game(moderator: Account, game_id: str, reason: str) -> None:
    reason = _clean_reason(reason)
    with one_at_a_time():
        match = load_match_outside_classes(game_id)
        players = list(Player.objects.filter(pk__in=match.players))
        require_authority(moderator, Kind.END_GAME, *players)
        if match.is_over:
            raise AlreadyDone(_("That game is over."))
        change_game(game_id, partial(endings.stop, reason="moderator"))
        log_ruling(moderator, Kind.END_GAME, players, reason, {"game": game_id})


def end_event(moderator: Account, code: str, reason: str) -> None:
    """The log and the notice go to whoever started it."""
    reason = _clean_reason(reason)
    with one_at_a_time():
        event = Event.objects.filter(pk=code).first() if code.isalnum() else None
        if event is None:
            raise Refusal("not_found", _("That no longer exists."))
        owners = [event.owner] if event.owner else []
        require_authority(moderator, Kind.END_EVENT, *owners)
        if event.status == "ended":
            raise AlreadyDone(_("That class or arena has already ended."))
        end_by_moderator(code)
        log_ruling(moderator, Kind.END_EVENT, owners, reason, {"event": code, "title": event.name})


def undo(moderator: Account, ruling: Ruling, reason: str) -> None:
    """Reverses a ruling, and opens again the reports that it closed."""
    player = Player.objects.filter(notices__ruling=ruling).first()
    if player is None or not ruling.is_reversible:
        raise Refusal("not_allowed", _("That ruling cannot be undone."))
    with _ruling(moderator, Kind.UNDO, player, reason, Q(pk=None), undoes=ruling):
        if Ruling.objects.filter(undoes=ruling).exists():
            raise AlreadyDone(_("That ruling has already been undone."))
        _reverse(ruling, player)


def reinstate(ruling: Ruling, player: Player) -> None:
    """Stores and applies an unsaved copy of a sanction, or of its undoing, that a backup lacks."""
    with removing_players():
        details = ruling.details
        if ruling.undoes:
            _reverse(ruling.undoes, player)
        elif ruling.kind == Kind.HIDE:
            player.entries.filter(pk=details["entry"]).update(is_hidden=True)
        elif ruling.kind == Kind.REPLACE:
            _swap_name(player, details["old"], details["new"], details)
        elif ruling.kind == Kind.REFUND:
            refund_opponents(player)
        elif ruling.kind == Kind.BAN and (ruling.until or FOR_GOOD) > timezone.now():
            stop_shared_games(player.pk)
        ruling.save()
        Notice.objects.create(player=player, ruling=ruling, is_unread=False)
        _apply_sanctions(player)


def _reverse(ruling: Ruling, player: Player) -> None:
    details = ruling.details
    if ruling.kind == Kind.HIDE:
        player.entries.filter(pk=details["entry"]).update(is_hidden=False)
    elif ruling.kind == Kind.REFUND:
        withdraw_refunds(player)
    elif ruling.kind in (Kind.REPLACE, Kind.APPROVE):
        _swap_name(player, details["new"], details["old"], details)
    ruling.closed.update(closed_by=None)


def _has_same_ban(player: Player, length: timedelta | None, reason: str) -> bool:
    bans = rulings_in_force(player.pk).filter(kind=Kind.BAN, reason=reason)
    if length is None:
        return any(each.until is None for each in bans)
    now = timezone.now()
    running = (each.until - each.made_at for each in bans if each.until and each.until > now)
    return any(abs(lasting - length) < _SAME_LENGTH_WITHIN for lasting in running)


def _swap_name(player: Player, old: str, new: str, where: dict[str, Any]) -> None:
    """Leaves alone any name that has changed since."""
    if player.name == old and (where["in_rooms"] or player.account_id):
        show_name(player, new)
    if not player.account_id:
        player.entries.filter(pk__in=where["entries"], name=old).update(name=new)


@contextmanager
def _ruling(
    moderator: Account,
    kind: Ruling.Kind,
    player: Player,
    reason: str,
    closes: Q,
    undoes: Ruling | None = None,
) -> Iterator[dict[str, Any]]:
    """Surrounds an action on one player. The action fills in the log's details."""
    reason = _clean_reason(reason)
    with removing_players():
        require_present(player)
        require_authority(moderator, undoes.kind if undoes else kind, player)
        details: dict[str, Any] = {}
        yield details
        ruling = log_ruling(moderator, kind, [player], reason, details, undoes)
        player.reports.filter(closes, closed_by=None).update(closed_by=ruling)
        _apply_sanctions(player)


def _apply_sanctions(player: Player) -> None:
    """Bans and bars follow from the log, so undoing one leaves any other in force."""
    rulings = rulings_in_force(player.pk)
    bans = [(each.until or FOR_GOOD, each.reason) for each in rulings.filter(kind=Kind.BAN)]
    player.banned_until, player.ban_reason = max(bans) if bans else (None, "")
    player.is_barred = rulings.filter(kind__in=(Kind.BAR, Kind.REFUND)).exists()
    player.save(update_fields=["banned_until", "ban_reason", "is_barred"])
    rerank(player.pk)
    update_listing(player)
    tell_after_commit(PlayerChanged(player.pk))
    note_boards_changed()


def log_ruling(
    moderator: Account,
    kind: Ruling.Kind,
    players: list[Player],
    reason: str,
    details: dict[str, Any],
    undoes: Ruling | None = None,
) -> Ruling:
    ruling = Ruling.objects.create(
        moderator_number=moderator.pk,
        moderator_name=moderator.username,
        player_number=players[0].pk if players else None,
        player_name=players[0].name if players else "",
        kind=kind,
        reason=reason,
        details=details,
        undoes=undoes,
    )
    # A player is not told of reports that came to nothing.
    is_told = (undoes.kind if undoes else kind) != Kind.DISMISS
    for player in players:
        Notice.objects.create(player=player, ruling=ruling, is_unread=is_told)
    return ruling


def _clean_reason(typed: str) -> str:
    reason = " ".join(typed.replace("\0", " ").split())
    if not 0 < len(reason) <= MAX_REASON_LENGTH:
        message = _("Give a reason of at most %(most)d characters. The player will read it.")
        raise Refusal("bad_request", message % {"most": MAX_REASON_LENGTH})
    return reason
