"""Who listens to what: the one place where the features are joined to the core."""

import asyncio
import gc
from contextlib import suppress
from functools import partial
from typing import Any

from game.accounts import mail_sender
from game.accounts.runner import LOOK_EVERY_SECONDS, finish_departures
from game.common.refusal import Refusal
from game.events.actions.score import record_result
from game.events.runner import RUN_EVERY_SECONDS, run_events
from game.events.topics import EVENTS
from game.fame.actions.rank import rename_entries
from game.live import news
from game.live.attendance import AttendanceRecorder
from game.live.clock import BEAT_EVERY_SECONDS, service_clock
from game.live.database import Database
from game.live.hub import Hub
from game.live.link import Link
from game.live.loop import LoopInbox, repeat, spawn
from game.live.refresh import Refresher
from game.live.room import Room
from game.live.rooms import Rooms
from game.live.token_sockets import CHECK_EVERY_SECONDS, TokenSockets
from game.lobby.actions.history import record_pairing
from game.lobby.runner import PAIR_EVERY_SECONDS, pair_seekers
from game.moderation.site_texts import NOTICE_EVERY_SECONDS, notice_board
from game.names.offensive import compile_word_filter
from game.play.actions.finish import after_finish
from game.play.actions.sweep import sweep_game
from game.play.boards import Boards
from game.play.queries.games import due_games
from game.play.thinker import Thinker
from game.play.topics import GAMES, OWN_GAMES
from game.players.actions.rename import after_rename
from game.ratings import runner as ratings
from game.ratings.actions.rate import rate_match
from game.referee.match import Match
from game.sim.solver import solver_for
from game.sim.variants import VARIANTS
from game.site import janitor
from game.site.topics import TOPICS

_SWEEP_EVERY_SECONDS = 0.25
_SWEEP_AT_ONCE = 100
_COMPARE_EVERY_SECONDS = 2.0
_COMPARE_UNLINKED_EVERY_SECONDS = 0.25
_LAST_COUNT_SECONDS = 1.0
_COLLECT_EVERY_OBJECTS = 10_000


def connect_features() -> None:
    """What runs inside another feature's transaction, in servers and commands alike."""
    after_finish[:] = [record_result, rate_match, record_pairing]
    after_rename[:] = [rename_entries]


class Service:
    """All that a serving process does besides answering requests. Views find it in the scope."""

    def __init__(self) -> None:
        self.inbox = LoopInbox()
        self.database = Database(self.inbox)
        self.link = Link()
        self.rooms = Rooms(TOPICS)
        self.hub = Hub(self.database, self.rooms, self.tell, TokenSockets(self.database))
        self.thinker = Thinker(self.database)
        self._refresher = Refresher(self.rooms, self.database)
        self._attendance = AttendanceRecorder(self.rooms, self.database, self.link)
        self._boards = Boards(self.hub)

    def tell(self, item: news.News) -> None:
        """News from this process, on the event loop."""
        if isinstance(item, news.GameStored):
            game = item.match
            if room := self.rooms.of(GAMES.name).get(game.id):
                self.rooms.show(room, game)
            self.thinker.consider(game)
            item = news.GameChanged(game.id, game.revision, game.players_and_invitee)
        self.hear(item)
        if not isinstance(item, news.NewsMissed):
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
        for variant in VARIANTS.values():
            if variant.has_exact_analysis:
                solver_for(variant)
        compile_word_filter()
        # Otherwise the collector keeps walking Django's modules and every socket, and moves wait.
        gc.freeze()
        gc.set_threshold(_COLLECT_EVERY_OBJECTS)
        self.database.start()
        janitor.start()
        mail_sender.start()
        spawn(self.link.run(partial(self.inbox.post, self.hear)))
        for job, pause_seconds in (
            (self._attendance.report_alive, BEAT_EVERY_SECONDS),
            (partial(self._attendance.count_when_wanted, self._after_counting), 0),
            (self._attendance.find_missed_changes, _COMPARE_EVERY_SECONDS),
            (self._refresher.refresh_when_wanted, 0),
            (self._refresher.compare_revisions, _COMPARE_EVERY_SECONDS),
            (self._compare_while_unlinked, _COMPARE_UNLINKED_EVERY_SECONDS),
            (self._check_logins_while_unlinked, _COMPARE_EVERY_SECONDS),
            (self.hub.token_sockets.close_refused, CHECK_EVERY_SECONDS),
            (self._boards.correct_clocks, BEAT_EVERY_SECONDS),
            (self._sweep, _SWEEP_EVERY_SECONDS),
            (partial(run_events, self.database), RUN_EVERY_SECONDS),
            (partial(ratings.apply_waiting_results, self.database), ratings.APPLY_EVERY_SECONDS),
            (partial(ratings.inspect_results, self.database), ratings.INSPECT_EVERY_SECONDS),
            (partial(ratings.unlist_idle_players, self.database), ratings.UNLIST_EVERY_SECONDS),
            (partial(notice_board.refresh, self.database), NOTICE_EVERY_SECONDS),
            (partial(pair_seekers, self.database), PAIR_EVERY_SECONDS),
            (partial(finish_departures, self.database), LOOK_EVERY_SECONDS),
        ):
            spawn(repeat(job, pause_seconds))

    @property
    def _is_unlinked(self) -> bool:
        return self._attendance.sees_other_processes and not self.link.is_up

    async def _compare_while_unlinked(self) -> None:
        # Another process's move runs the opponent's clock, so it cannot wait for the next round.
        if self._is_unlinked:
            await self._refresher.compare_revisions()

    async def _check_logins_while_unlinked(self) -> None:
        # No write guards a player's own news, so a logout elsewhere has to be looked for.
        if self._is_unlinked:
            for room in self.rooms.of(OWN_GAMES.name).values():
                for follower in room.followers:
                    follower.check_again()

    async def _sweep(self) -> None:
        """Settles what is owed in games that nobody is touching."""
        due = await self.database.read(due_games, service_clock.reading(), _SWEEP_AT_ONCE)
        swept = [self.database.write(game_id, partial(sweep_game, game_id)) for game_id in due]
        for game in await asyncio.gather(*swept, return_exceptions=True):
            if isinstance(game, Match):
                self.thinker.consider(game)

    async def wind_down(self) -> None:
        """Call it once the sockets have closed: stores that they have, and lets writes finish."""
        with suppress(Refusal, TimeoutError):
            async with asyncio.timeout(_LAST_COUNT_SECONDS):
                while self.rooms.to_count:
                    await asyncio.sleep(0.02)
                await self.database.write("", lambda: None)
