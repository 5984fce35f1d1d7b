"""Planning a round of pairs, and storing those whose seeks still stand."""

from collections import defaultdict
from typing import NamedTuple

from django.db.models import QuerySet

from game.live.clock import service_clock
from game.lobby.actions.seek import tell_of_seeks
from game.lobby.pairing import Seeker, pair_up
from game.lobby.queries import dead_seeks, kept_from_seekers, live_seeks
from game.lobby.rules import terms_for
from game.models import Seek
from game.play.actions.store import insert_games, system_random
from game.play.queries.games import paired_games
from game.play.queries.reach import kept_apart
from game.players.actions.lock import between_removals
from game.referee.clocks import pool_control
from game.referee.match import Match
from game.referee.seating import new_match
from game.sim.position import Position
from game.sim.variants import VARIANTS

Pairs = list[tuple[int, int]]


class Round(NamedTuple):
    pairs: Pairs
    dead: list[int]
    """Players whose seeks are to be dropped."""


def plan_round() -> Round:
    now = service_clock.reading()
    pools: dict[tuple[str, bool], list[Seeker]] = defaultdict(list)
    columns = ("rating", "since", "player", "player__pairing_history__last_opponent")
    for row in live_seeks(now).values_list("variant", "is_rated", *columns):
        pools[row[:2]].append(Seeker(*row[2:]))
    blocks = kept_from_seekers()
    pairs = [
        (one.player, other.player)
        for pool in pools.values()
        for one, other in pair_up(pool, blocks, now)
    ]
    waiting = {seeker.player for pool in pools.values() for seeker in pool}
    busy = paired_games(waiting.difference(*pairs))
    return Round(pairs, [*dead_seeks(now).values_list("player", flat=True), *busy])


def _locked(seeks: QuerySet[Seek]) -> QuerySet[Seek]:
    """A seek that another process holds is left for the next round."""
    return seeks.select_for_update(skip_locked=True, of=["self"])


def drop_seeks(players: list[int]) -> None:
    """Call it in a transaction. It spares any that has been renewed since the plan."""
    held = _locked(Seek.objects.filter(player__in=players)).values_list("player", flat=True)
    players = list(held)
    dead = dead_seeks(service_clock.now()).filter(player__in=players)
    _delete_seeks({*dead.values_list("player", flat=True), *paired_games(players)})


def _delete_seeks(players: set[int]) -> None:
    if players:
        Seek.objects.filter(player__in=players).delete()
        tell_of_seeks(players)


@between_removals()
def store_pairs(pairs: Pairs) -> None:
    """Any number of processes may try any plans at once."""
    now, players = service_clock.now(), [player for pair in pairs for player in pair]
    standing = _locked(live_seeks(now).filter(player__in=players)).select_related("player")
    seeks = {seek.player_id: seek for seek in standing}
    # Read under the locks, so that it finds any game that an earlier seek of theirs led to.
    done = set(paired_games(seeks))
    blocks = set(map(frozenset, kept_apart(players)))
    games = []
    for pair in map(frozenset, pairs):
        both = [seeks[player] for player in pair - done if player in seeks]
        is_one_pool = len({(seek.variant, seek.is_rated) for seek in both}) == 1
        if len(both) == 2 and is_one_pool and pair not in blocks:
            games.append(_set_up(both, now))
            done |= pair
    insert_games(games, now)
    _delete_seeks(done)


def _set_up(seeks: list[Seek], now: int) -> Match:
    first, second = system_random.sample(seeks, 2)
    variant = VARIANTS[first.variant]
    terms = terms_for("paired", variant, is_rated=first.is_rated)
    seats = (first.player.as_seat(), second.player.as_seat())
    return new_match(now, "paired", terms, Position.start(variant), seats, pool_control(variant))
