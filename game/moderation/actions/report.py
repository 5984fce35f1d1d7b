"""A player's report of a name or an entry."""

from django.utils.translation import gettext as _

from game.common.refusal import Refusal
from game.fame.queries.entries import load_entry
from game.models import Player, Report
from game.moderation.queries import load_match_outside_classes
from game.players.actions.guard import on_behalf_of
from game.players.actions.lock import one_at_a_time


def report_seat(reporter: Player, kind: str, game_id: str, seat: int) -> None:
    with one_at_a_time(), on_behalf_of(reporter):
        seats = load_match_outside_classes(game_id).seats
        player = seats[seat].player if seat < len(seats) else None
        if player is None:
            raise Refusal("not_found", _("There is no player in that seat to report."))
        _file(
            Report(reporter=reporter, player_id=player, name=seats[seat].name, game=game_id), kind
        )


def report_account(reporter: Player, kind: str, player_id: int) -> None:
    """From its public profile, which a guest does not have."""
    with one_at_a_time(), on_behalf_of(reporter):
        player = Player.objects.filter(pk=player_id, account__isnull=False).first()
        if player is None:
            raise Refusal("not_found", _("That player no longer exists. Reload the page."))
        _file(Report(reporter=reporter, player=player, name=player.name), kind)


def report_entry(reporter: Player, kind: str, game_id: str) -> None:
    with one_at_a_time(), on_behalf_of(reporter):
        entry = load_entry(game_id, reporter)
        _file(Report(reporter=reporter, player=entry.player, name=entry.name, entry=entry), kind)


def _file(report: Report, kind: str) -> None:
    """Saying the same thing twice counts once."""
    if report.player_id == report.reporter_id:
        raise Refusal("not_allowed", _("You cannot report yourself."))
    report.kind = kind
    same = {field: getattr(report, field) for field in ("player", "reporter", "name", "entry")}
    if not Report.objects.filter(kind=kind, closed_by=None, **same).exists():
        report.save()
