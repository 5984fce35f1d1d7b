"""Who listens to what: the one place where the features are joined to the core."""

import asyncio
import gc
from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import Any

from game.common.refusal import Refusal
from game.events.actions.members import after_reclaim
from game.events.actions.score import record_result
from game.events.topics import EVENTS
from game.fame.actions.rank import rename_entries
from game.groups.actions.pupils import after_move
from game.homework.actions.totals import count_chances
from game.homework.actions.work import (
    count_game_on_board,
    count_own_exercises,
    count_puzzle,
    count_win,
    hand_over_with_place,
)
from game.learn.actions.progress import after_exercise, after_unaided_puzzle
from game.live import news
from game.live.attendance import AttendanceRecorder
from game.live.clock import BEAT_EVERY_SECONDS
from game.live.database import Database
from game.live.hub import Hub
from game.live.jobs import Job, Scheduler, in_own_thread
from game.live.link import Link
from game.live.loop import LoopInbox, spawn
from game.live.pacemaker import Pacemaker
from game.live.refresh import Refresher
from game.live.room import Room
from game.live.rooms import Rooms
from game.live.token_sockets import CHECK_EVERY_SECONDS, TokenSockets
from game.lobby.actions.history import record_pairing
from game.names.offensive import compile_word_filter
from game.play.actions.finish import after_finish
from game.play.boards import Boards
from game.play.thinker import Thinker
from game.play.topics import GAMES, OWN_GAMES
from game.players.actions.rename import after_rename
from game.ratings.actions.rate import rate_match
from game.sim.classes import classes_of
from game.sim.variants import EXACT_VARIANTS
from game.site.topics import TOPICS

_FEATURES_WITH_JOBS = (
    "players",
    "play",
    "ratings",
    "events",
    "lobby",
    "moderation",
    "push",
    "accounts",
    "site",
)
_COMPARE_UNLINKED_EVERY_SECONDS = 0.25
_LAST_COUNT_SECONDS = 1.0
_WARM_UP_AFTER_SECONDS = 0.5
_COLLECT_EVERY_OBJECTS = 10_000


def connect_features() -> None:
    """What runs inside another feature's transaction, in servers and commands alike."""
    after_finish[:] = [
        record_result,
        rate_match,
        record_pairing,
        count_win,
        count_game_on_board,
        count_chances,
    ]
    after_exercise[:] = after_move[:] = [count_own_exercises]
    after_unaided_puzzle[:] = [count_puzzle]
    after_reclaim[:] = [hand_over_with_place]
    after_rename[:] = [rename_entries]


async def _warm_up() -> None:
    """Prepares what the first game and the first name would wait for, after the first pages."""
    await asyncio.sleep(_WARM_UP_AFTER_SECONDS)
    for variant in EXACT_VARIANTS.values():
        await in_own_thread(partial(classes_of, variant))
    await in_own_thread(compile_word_filter)


class Service:
    """All that a serving process does besides answering requests. Views find it in the scope."""

    def __init__(self) -> None:
        self.inbox = LoopInbox()
        self.database = Database(self.inbox)
        self.link = Link()
        self.rooms = Rooms(TOPICS)
        self.hub = Hub(self.database, self.rooms, self.tell, TokenSockets(self.database))
        self.thinker = Thinker(self.database)
        self._refresher = Refresher(self.rooms)
        self._attendance = AttendanceRecorder(self.rooms, self.link, self._after_counting)
        self._boards = Boards(self.hub)
        self._scheduler = Scheduler(self.database)
        self.pacemaker = Pacemaker(self.rooms, self._scheduler, self._attendance)

    def tell(self, item: news.News) -> None:
        """News from this process, on the event loop."""
        if isinstance(item, news.GameStored):
            game = item.match
            if room := self.rooms.of(GAMES.name).get(game.id):
                self.rooms.show(room, game)
            self.thinker.consider(game)
            item = news.GameChanged(game.id, game.revision, game.players_and_invitee)
        self.hear(item)
        if not isinstance(item, news.NewsMissed | news.WorkStored):
            self.link.send(item)

    def hear(self, item: news.News) -> None:
        """News from any process, on the event loop."""
        match item:
            case news.GameChanged(game_id, revision, players):
                room = self.rooms.of(GAMES.name).get(game_id)
                if room and (room.snapshot is None or room.snapshot.revision < revision):
                    self._refresher.mark_stale(room)
                for player in players:
                    self._refresher.topic_changed(OWN_GAMES.name, str(player))
            case news.TopicChanged(topic, key):
                self._refresher.topic_changed(topic, key)
            case news.PlayerChanged(player):
                self._refresher.player_changed(player)
            case news.AttendanceChanged(keys):
                self.rooms.recount_keys(keys)
            case news.Gesture():
                self._boards.show_gesture(item)
            case news.WorkStored(table):
                self._scheduler.wake(table)
            case news.NewsMissed():
                self._refresher.anything_changed()

    async def _after_counting(self, rooms: list[Room[Any]]) -> None:
        for room in rooms:
            self._refresher.topic_changed(EVENTS.name, room.key)
        await self._boards.show_presence(rooms)

    def start(self) -> None:
        """Call it on the event loop; only the first call does anything."""
        if self.inbox.loop is not None:
            return
        self.inbox.loop = asyncio.get_running_loop()
        news.send_news_to(partial(self.inbox.post, self.tell))
        # Otherwise the collector keeps walking Django's modules and every socket, and moves wait.
        gc.freeze()
        gc.set_threshold(_COLLECT_EVERY_OBJECTS)
        spawn(_warm_up())
        self.database.start()
        spawn(self.link.run(partial(self.inbox.post, self.hear)))
        self.pacemaker.note_visit()
        self._scheduler.start(
            Job(self.pacemaker.beat, BEAT_EVERY_SECONDS),
            Job(self._attendance.count_when_wanted),
            Job(self._attendance.find_missed_changes),
            Job(self._refresher.refresh_when_wanted),
            Job(self._refresher.compare_revisions),
            Job(self._compare_while_unlinked, _COMPARE_UNLINKED_EVERY_SECONDS),
            Job(self._check_logins_while_unlinked),
            Job(self.hub.token_sockets.close_refused, CHECK_EVERY_SECONDS),
            Job(self._boards.correct_clocks, BEAT_EVERY_SECONDS),
        )
        for feature in _FEATURES_WITH_JOBS:
            self._scheduler.start(*import_module(f"game.{feature}.runner").JOBS)

    @property
    def _is_unlinked(self) -> bool:
        return self._attendance.sees_other_processes and not self.link.is_up

    async def _compare_while_unlinked(self, database: Database) -> None:
        # Another process's move runs the opponent's clock, so it cannot wait for the next round.
        if self._is_unlinked:
            await self._refresher.compare_revisions(database)

    async def _check_logins_while_unlinked(self, database: Database) -> None:
        # No write guards a player's own news, so a logout elsewhere has to be looked for.
        if self._is_unlinked:
            for room in self.rooms.of(OWN_GAMES.name).values():
                for follower in room.followers:
                    follower.check_again()

    async def wind_down(self) -> None:
        """Call it once the sockets have closed: stores that they have, and lets writes finish."""
        # The last beat must not say that this process only rests.
        self.pacemaker.note_visit()
        with suppress(Refusal, TimeoutError):
            async with asyncio.timeout(_LAST_COUNT_SECONDS):
                while self.rooms.to_count:
                    await asyncio.sleep(0.02)
                await self.database.write("", lambda: None)
