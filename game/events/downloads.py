"""The routes that give an event's standings and games as spreadsheets."""

from django.http import HttpRequest, HttpResponse
from ninja import Router

from game.common.downloads import AS_CSV, Separator, csv_download
from game.common.shared_limits import spend_poll
from game.common.slow_queue import slow
from game.events.access import hosted_roster, roster_for
from game.events.queries import Roster
from game.events.results import is_published
from game.events.spreadsheet import games_table, results_table
from game.players.actor import current_player_id

router = Router(tags=["events"])


def _downloadable(request: HttpRequest, code: str) -> Roster:
    spend_poll(request)
    roster = roster_for(request, code)
    return roster if is_published(roster) else hosted_roster(request, code)


@router.get("/events/{code}/results.csv", response=None, openapi_extra=AS_CSV)
@slow("data")
def results(request: HttpRequest, code: str, separator: Separator = "comma") -> HttpResponse:
    """For hosts and, outside a class, for anyone once the event has ended.

    The columns are `name`, `rank`, `wins`, `losses`, `points` and `finished`, then `draws`, `seed`,
    `withdrawn`, `tie_break_1` and `tie_break_2` where they apply. A removed member's `rank` is
    empty. With semicolons, a half is `0,5`.
    """
    roster = _downloadable(request, code)
    rows = results_table(roster, current_player_id(request), separator)
    return csv_download(rows, separator, f"-{roster.event.code}.csv")


@router.get("/events/{code}/games.csv", response=None, openapi_extra=AS_CSV)
@slow("data")
def games(request: HttpRequest, code: str, separator: Separator = "comma") -> HttpResponse:
    """The finished games, oldest first, for whoever may have `results.csv`.

    The columns are `game`, `ended`, `first`, `second`, `winner` (`first`, `second` or `draw`),
    `reason`, `void`, `lines`, `colours` and `round`.
    """
    roster = _downloadable(request, code)
    rows = games_table(roster, current_player_id(request))
    return csv_download(rows, separator, f"-{roster.event.code}-games.csv")
