"""What a host decides about results. Each is safe to repeat."""

from functools import partial

from django.db.models import QuerySet

from game.events.actions.control import require_own_game
from game.events.actions.games import change_if_unfinished, mark_void
from game.events.actions.score import count_again
from game.events.queries import games_in, games_of_member, results_in
from game.models import Event, Game, Member
from game.referee import holds


def forfeit(event: Event, game_id: str, seat: int) -> None:
    require_own_game(event, game_id)
    change_if_unfinished(game_id, partial(holds.forfeit, seat=seat))


def set_void(event: Event, game_id: str, *, is_void: bool) -> None:
    require_own_game(event, game_id)
    _set_void(event, games_in(event.code).filter(pk=game_id), is_void=is_void)


def void_results_of(event: Event, member: Member) -> None:
    _set_void(event, results_in(event.code) & games_of_member(member), is_void=True)


def _set_void(event: Event, games: QuerySet[Game], *, is_void: bool) -> None:
    series = list(games.values_list("series", flat=True))
    mark_void(games, is_void=is_void)
    count_again(event, series)
