"""Changing an event's games from outside."""

from functools import partial

from django.db.models import QuerySet

from game.events.queries import games_in
from game.models import Game, Pairing
from game.play.actions.change import Transition, change_game
from game.play.actions.reseat import change_each
from game.referee import endings, holds


def games_of_fixture(code: str, fixture: int) -> QuerySet[Game]:
    series = Pairing.objects.filter(fixture=fixture).values("first_game")
    return games_in(code).filter(series__in=series)


def change_if_unfinished(game_id: str, transition: Transition) -> None:
    change_game(game_id, lambda match, now: match if match.is_over else transition(match, now))


def change_unfinished(games: QuerySet[Game], transition: Transition) -> None:
    unfinished = games.filter(finished_at=None).values_list("pk", flat=True)
    changed: set[str] = set()
    # One that ends meanwhile may start the next of its match.
    while game_ids := set(unfinished.all()) - changed:
        for game_id in sorted(game_ids):
            change_if_unfinished(game_id, transition)
        changed |= game_ids


def call_off(games: QuerySet[Game]) -> None:
    change_unfinished(games, partial(endings.stop, reason="host"))


def mark_void(games: QuerySet[Game], *, is_void: bool = True) -> None:
    change_each(games, partial(holds.set_void, is_void=is_void))
