"""Reading a tournament's fixtures. Nothing stores a score, so none can differ from the games."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from django.db.models.functions import Length

from game.events.rounds.bouts import DRAWN, LOST, WON, Bout, Played, Result, Rules, result_of
from game.models import Fixture, Game, Pairing

_GAME_COLUMNS = ("id", "series", "round", "status", "loser", "ended_by", "is_void", "length")
_FIXTURE_COLUMNS = (
    *("id", "round", "slot", "first", "second", "first_is_absent", "second_is_absent"),
    *("ruling", "ruled_winner", "is_replayed", "higher_starts", "choose_by", "is_settled"),
)


def read_bouts(code: str, rules: Rules, seeds: Mapping[int, int]) -> list[Bout]:
    """`seeds` are by member. Games are read first, so that each one's fixture is found."""
    games = Game.objects.filter(mode="event", event=code).exclude(status="aborted")
    by_series = defaultdict(list)
    for game in games.annotate(length=Length("moves")).values_list(*_GAME_COLUMNS, named=True):
        by_series[game.series].append(game)
    by_fixture: dict[int | None, list[tuple[Any, int]]] = defaultdict(list)
    pairings = Pairing.objects.filter(event=code).order_by("pk")
    for fixture, series, starter in pairings.values_list("fixture", "first_game", "first"):
        in_order = sorted(by_series[series], key=lambda game: game.round)
        by_fixture[fixture] += [(game, starter) for game in in_order]
    fixtures = Fixture.objects.filter(event=code).order_by("round", "slot")
    return [
        _bout(row, by_fixture[row.id], rules, seeds)
        for row in fixtures.values_list(*_FIXTURE_COLUMNS, named=True)
    ]


def _bout(row: Any, games: list[tuple[Any, int]], rules: Rules, seeds: Mapping[int, int]) -> Bout:
    """Each game comes with the member who started its series."""
    if row.second is None:
        bye = Result(is_over=True, winner=0 if rules.needs_winner else None)
        return Bout(row.id, row.round, row.slot, (row.first,), bye, is_settled=row.is_settled)
    higher = int(seeds[row.second] < seeds[row.first])
    counted = [game for game, _starter in games if not game.is_void]
    played = [
        _played(game, seat=(game.round + (starter != row.first)) % 2)
        for game, starter in games
        if game.status == "finished" and not game.is_void
    ]
    absences = (row.first_is_absent, row.second_is_absent)
    absent = frozenset(side for side, is_absent in enumerate(absences) if is_absent)
    ruled = Result(row.ruling, True, row.ruled_winner)
    return Bout(
        *(row.id, row.round, row.slot),
        members=(row.first, row.second),
        result=ruled if row.ruling else result_of(rules, played, absent, higher),
        higher=higher,
        games=tuple(game.id for game in counted),
        void_games=tuple(game.id for game, _starter in games if game.is_void),
        is_playing=len(counted) > len(played),
        has_lines=any(game.length for game in counted),
        is_corrected=bool(row.ruling),
        is_replayed=row.is_replayed,
        higher_starts=row.higher_starts,
        choose_by=row.choose_by,
        is_settled=row.is_settled,
    )


def _played(game: Any, seat: int) -> Played:
    outcome = DRAWN if game.loser is None else LOST if game.loser == seat else WON
    return Played(outcome, is_walkout=game.ended_by is not None)
