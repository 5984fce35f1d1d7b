"""Each small shortcut beside the usual way to do the same.

Run `python -m benchmarks.shortcuts`. Times are processor time over all threads for one call, as the
median of rounds that take turns, on SQLite.
"""

import asyncio
import gc
import os
import time
from collections.abc import Callable
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import django
from django.core.management import call_command
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, Sum
from django.utils import timezone

ROUNDS = 7
CALLS = 100


def compare(job: str, ours: Callable[[], Any], usual: Callable[[], Any], each_of: int = 1) -> None:
    """`each_of` is how many times one call does the job."""
    times: tuple[list[float], list[float]] = [], []
    for _ in range(ROUNDS):
        for way, spent in zip((ours, usual), times, strict=True):
            started = time.process_time()
            for _ in range(CALLS // each_of):
                way()
            spent.append(1000 * (time.process_time() - started) / CALLS)
    print(f"{job:<34} {median(times[0]):.3f} ms, against {median(times[1]):.3f} ms")


def compare_queries() -> None:
    from game.fame.queries.boards import rank_for
    from game.models import Game, Player, Pupil, PushSubscription, Tally, Task
    from game.models.columns import columns_of
    from game.models.login import SessionStore
    from game.models.standing import TALLY_BITS
    from game.play.actions.call_back import owe_notices
    from game.play.actions.store import Update, insert_games, update_games
    from game.play.queries.games import as_matches, load_match
    from game.play.queries.open_tasks import open_tasks
    from game.play.topics import _counted_seats
    from game.players.actions.admit import admit_guest
    from game.players.actor import Actor
    from game.players.credentials import LoginCookie
    from game.players.queries.logins import find_player
    from game.referee.match import Match, Seat
    from game.referee.seating import set_up
    from game.sim.position import Position
    from game.sim.variants import CLASSIC

    session, now = SessionStore(), timezone.now()
    player = admit_guest(session)
    key, seat = str(session.session_key), Seat("human", player.pk, player.name)

    def new_game() -> Match:
        return set_up(0, mode="local", position=Position.start(CLASSIC), host=seat, seat=0)

    compare(
        "Storing a new game in a wave",
        lambda: insert_games([new_game() for _ in range(CALLS)], 0),
        lambda: Game.objects.bulk_create(Game(**columns_of(new_game())) for _ in range(CALLS)),
        each_of=CALLS,
    )
    [game] = insert_games([new_game()], 0)
    moved = game._replace(position=game.position.play(0, 1))
    unbanned = Q(banned_until=None) | Q(banned_until__lte=now)

    def store_with_orm() -> None:
        may_play = Exists(Player.objects.filter(unbanned, pk=player.pk, logins=key))
        row = Game.objects.filter(may_play, pk=game.id, revision=game.revision)
        assert row.update(**columns_of(moved, game))

    move = Update(game, moved, 0, Actor(player, LoginCookie(key), "en"))
    compare("Storing a move", lambda: update_games([move]), store_with_orm)
    compare(
        "Loading a game",
        lambda: load_match(game.id),
        lambda: as_matches(Game.objects.filter(pk=game.id)),
    )
    sits = Q(logins__sitting__ends_at=None) | Q(logins__sitting__ends_at__gt=now)
    compare(
        "Finding a login",
        lambda: find_player(key),
        lambda: Player.objects.get(sits, logins=key, logins__expire_date__gt=now),
    )
    compare(
        "Noting a push that may be owed",
        lambda: owe_notices([game], 0),
        lambda: list(PushSubscription.objects.filter(player__in=game.players).values_list("pk")),
    )
    pupils = Pupil.objects.filter(player=player)
    ahead = Tally.objects.filter(board=0, bits=0, start__range=(0, 1))
    compare(
        "Ranking a streak",
        lambda: rank_for(5),
        lambda: [ahead.aggregate(Sum("count")) for _ in (*TALLY_BITS, "the last range")],
    )
    compare(
        "Finding a player's homework",
        lambda: open_tasks([player.pk]),
        lambda: list(Task.objects.filter(group__pupils__in=pupils).values_list("work__done")),
    )
    is_counted = Q(is_bot=True) | Exists(PushSubscription.objects.filter(player=OuterRef("pk")))
    compare(
        "Finding whose open pages count",
        lambda: _counted_seats([player.pk]),
        lambda: list(Player.objects.filter(is_counted, pk=player.pk).values_list("pk", "is_bot")),
    )


def compare_sockets() -> None:
    from channels.generic.websocket import AsyncWebsocketConsumer

    from game.live.socket import SiteSocket
    from sixdots_site.asgi import service

    class Ours(SiteSocket):
        async def _open(self) -> None: ...
        async def receive(self, text: str | None) -> None: ...

    def converse(consumer: AsyncWebsocketConsumer) -> None:
        events: asyncio.Queue[dict[str, Any]] = asyncio.Queue()
        for kind in ("connect", *["receive"] * CALLS, "disconnect"):
            events.put_nowait({"type": f"websocket.{kind}", "text": "{}", "code": 1000})
        sent: asyncio.Queue[dict[str, Any]] = asyncio.Queue()
        asyncio.run(consumer({"type": "websocket"}, events.get, sent.put))

    compare(
        "Taking a socket's message",
        lambda: converse(Ours(service.hub)),
        lambda: converse(AsyncWebsocketConsumer()),
        each_of=CALLS,
    )


def time_collections() -> None:
    for state in ("unfrozen", "frozen"):
        started = time.process_time()
        gc.collect()
        print(f"A full collection, {state}: {1000 * (time.process_time() - started):.1f} ms")
        gc.freeze()


def main() -> None:
    with TemporaryDirectory() as scratch:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="sixdots_site.settings",
            SIXDOTS_DATA_DIR=scratch,
            SIXDOTS_LOG_LEVEL="WARNING",
            DATABASE_URL="",
            REDIS_URL="",
        )
        django.setup()
        call_command("migrate", verbosity=0)
        with transaction.atomic():
            compare_queries()
    compare_sockets()
    time_collections()


if __name__ == "__main__":
    main()
