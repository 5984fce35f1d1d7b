"""The routes that give an event's standings and games as spreadsheets."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from ninja import Router

from game.common.downloads import Separator, as_download
from game.common.shared_limits import spend_poll
from game.common.slow_queue import slow
from game.events.access import hosted_roster, roster_for
from game.events.queries import Roster
from game.events.results import is_published
from game.events.spreadsheet import games_csv, results_csv
from game.players.actor import current_player_id

router = Router(tags=["events"])

_AS_CSV: dict[str, object] = {"responses": {200: {"content": {"text/csv": {}}}}}

Writer = Callable[[Roster, int | None, Separator], bytes]


def _download(
    request: HttpRequest, code: str, write: Writer, separator: Separator, ending: str
) -> HttpResponse:
    spend_poll(request)
    roster = roster_for(request, code)
    if not is_published(roster):
        roster = hosted_roster(request, code)
    return HttpResponse(
        write(roster, current_player_id(request), separator),
        content_type="text/csv; charset=utf-8",
        headers=as_download(f"-{roster.event.code}{ending}"),
    )


@router.get("/events/{code}/results.csv", response=None, openapi_extra=_AS_CSV)
@slow("data")
def results(request: HttpRequest, code: str, separator: Separator = "comma") -> HttpResponse:
    """For hosts and, outside a class, for anyone once the event has ended.

    The columns are `name`, `rank`, `wins`, `losses`, `points` and `finished`, then `draws`, `seed`,
    `withdrawn`, `tie_break_1` and `tie_break_2` where they apply. A removed member's `rank` is
    empty. With semicolons, a half is `0,5`.
    """
    return _download(request, code, results_csv, separator, ".csv")


@router.get("/events/{code}/games.csv", response=None, openapi_extra=_AS_CSV)
@slow("data")
def games(request: HttpRequest, code: str, separator: Separator = "comma") -> HttpResponse:
    """The finished games, oldest first, for whoever may have `results.csv`.

    The columns are `game`, `ended`, `first`, `second`, `winner` (`first`, `second` or `draw`),
    `reason`, `void`, `lines`, `colours` and `round`.
    """
    return _download(request, code, games_csv, separator, "-games.csv")
