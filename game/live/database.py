"""The two threads through which the event loop reaches the database."""

import asyncio
import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from typing import Any, NamedTuple, TypeVar

from django.db import Error, connection, transaction
from django.utils import translation

from game.common.outages import DATABASE_AWAY
from game.common.refusal import Refusal
from game.live.clock import service_clock
from game.live.loop import LoopInbox

logger = logging.getLogger(__name__)

Item = TypeVar("Item")
Result = TypeVar("Result")

_MAX_BATCH = 256
_LONGEST_HOLD_SECONDS = 5
_LOCK_NOT_AVAILABLE = "55P03"
# A lock on the whole table stops every game. Waiting for that one makes it count as an outage.
_WAIT_FOR_NO_ROW = "LOCK TABLE game_game IN ROW EXCLUSIVE MODE; SET LOCAL lock_timeout = '1ms'"
_HELD = object()
"""The outcome of a write that needs a row which another transaction has locked."""


class _ThreadState(threading.local):
    language: str | None = None
    """Remembered, since asking Django for it costs a move too much."""
    held_back: dict[Callable[[list[Any]], bool], list[Any]] | None = None


_thread = _ThreadState()


class _NotAllStored(Exception):
    pass


def store_with_batch(store_all: Callable[[list[Item]], bool], item: Item) -> bool:
    """As `store_all([item])`, which must be the last thing that a write does.

    On the writer it answers True, and one call stores all such items at the end of the batch.
    If that call answers False, the batch is undone and runs again with a call for each item.
    """
    if _thread.held_back is None:
        return store_all([item])
    _thread.held_back.setdefault(store_all, []).append(item)
    return True


class _Write(NamedTuple):
    row: str
    work: Callable[[], Any]
    answer: asyncio.Future[Any]
    queued_at: float


class Database:
    """Both methods raise the `unavailable` refusal when the database fails."""

    def __init__(self, inbox: LoopInbox) -> None:
        self._inbox = inbox
        self.is_failing = False
        """Whether the last batch of writes was refused."""
        self._reader = ThreadPoolExecutor(1, "database-reader")
        self._last_read_failed = False
        self._writes: SimpleQueue[list[_Write]] = SimpleQueue()
        self._arrivals = asyncio.Semaphore(8)
        self._waiting: list[_Write] = []
        self._set_aside: dict[str, list[_Write]] = {}
        self._is_writing = False

    def start(self) -> None:
        threading.Thread(target=self._keep_writing, name="database-writer", daemon=True).start()

    async def read_for_arrival(self, work: Callable[..., Result], *arguments: Any) -> Result:
        """A crowd of sockets waits here, not in the reader's queue ahead of others' moves."""
        async with self._arrivals:
            return await self.read(work, *arguments)

    async def read(self, work: Callable[..., Result], *arguments: Any) -> Result:
        """`work` fails if it tries to write."""
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._reader, self._read, _as_caller(work, *arguments))

    def write(self, row: str, work: Callable[[], Result]) -> asyncio.Future[Result]:
        """Runs `work` in one transaction with every other write that is waiting.

        The answer comes after the commit. If `work` raises, nothing that it wrote is stored.
        It runs again if its batch fails, even when only the reply to the commit was lost, so it
        must be safe to repeat. `row` names what it changes, such as a game's id. If it meets a
        lock, it is set aside with the later writes to that row, and all others carry on.
        """
        answer: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Write(row, _as_caller(work), answer, time.monotonic()))
        self._start_writing()
        return answer

    def _start_writing(self) -> None:
        if not self._is_writing:
            self._is_writing = True
            asyncio.get_running_loop().call_soon(self._hand_over)

    def _hand_over(self) -> None:
        batch: list[_Write] = []
        while self._waiting and not batch:
            first, self._waiting = self._waiting[:_MAX_BATCH], self._waiting[_MAX_BATCH:]
            for write in first:
                self._set_aside.get(write.row, batch).append(write)
        self._is_writing = bool(batch)
        if batch:
            self._writes.put(batch)

    def _read(self, work: Callable[[], Result]) -> Result:
        has_just_failed, self._last_read_failed = self._last_read_failed, False
        try:
            return _read_only(work)
        except Error:
            connection.close()
        try:
            # A connection that sat idle through a restart fails once; a new one may not.
            return _read_only(work)
        except Error as failure:
            connection.close()
            self._last_read_failed = True
            if not (has_just_failed or self.is_failing):
                logger.warning("A read failed: %r", failure)
            raise Refusal("unavailable") from failure

    def _keep_writing(self) -> None:
        while True:
            batch = self._writes.get()
            self._inbox.post(self._answer, batch, self._store(batch))

    def _store(self, batch: list[_Write], is_retry: bool = False) -> list[Any]:
        try:
            service_clock.keep_up(after_failure=is_retry or self.is_failing)
            outcomes = _commit(batch)
        except Exception as failure:
            connection.close()
            if isinstance(failure, DATABASE_AWAY) and not (is_retry or self.is_failing):
                return self._store(batch, is_retry=True)
            if not self.is_failing:
                self.is_failing = True
                logger.error("The database failed, so moves are refused for now: %r", failure)
            return [Refusal("unavailable") for _ in batch]
        finally:
            _thread.held_back = None
        if self.is_failing:
            self.is_failing = False
            logger.warning("The database is back")
        return outcomes

    def _answer(self, batch: list[_Write], outcomes: list[Any]) -> None:
        for write, outcome in zip(batch, outcomes, strict=True):
            if write.answer.cancelled():
                continue
            if outcome is _HELD:
                self._try_later(write)
            elif isinstance(outcome, Refusal):
                write.answer.set_exception(outcome)
            else:
                write.answer.set_result(outcome)
        asyncio.get_running_loop().call_soon(self._hand_over)

    def _try_later(self, write: _Write) -> None:
        waited = time.monotonic() - write.queued_at
        if waited > _LONGEST_HOLD_SECONDS:
            logger.warning("game=%s a write gave up waiting for a lock", write.row)
            write.answer.set_exception(Refusal("unavailable"))
            return
        if write.row not in self._set_aside:
            pause = min(0.005 + waited / 4, 0.25)
            asyncio.get_running_loop().call_later(pause, self._take_up, write.row)
        self._set_aside.setdefault(write.row, []).append(write)

    def _take_up(self, row: str) -> None:
        self._waiting[:0] = self._set_aside.pop(row)
        self._start_writing()


def _as_caller(work: Callable[..., Result], *arguments: Any) -> Callable[[], Result]:
    """Carries the caller's language to the other thread, for the wording of refusals."""
    return partial(_in_language, translation.get_language(), work, *arguments)


def _in_language(language: str | None, work: Callable[..., Result], *arguments: Any) -> Result:
    if language and language != _thread.language:
        translation.activate(language)
        _thread.language = language
    return work(*arguments)


def _read_only(work: Callable[[], Result]) -> Result:
    with connection.execute_wrapper(_refuse_writes):
        return work()


def _refuse_writes(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
    if not sql.startswith("SELECT"):
        raise RuntimeError(f"The reader was asked to write: {sql[:40]}")
    return execute(sql, *rest)


def _commit(batch: list[_Write]) -> list[Any]:
    """Savepoints would triple a batch's statements, so one that fails is halved instead."""
    try:
        with suppress(_NotAllStored):
            return _in_one_transaction(batch, held_back={})
        return _in_one_transaction(batch, held_back=None)
    except Exception as failure:
        is_held = getattr(failure.__cause__, "sqlstate", None) == _LOCK_NOT_AVAILABLE
        if isinstance(failure, DATABASE_AWAY) and not is_held:
            raise
        if len(batch) == 1:
            return [_HELD if is_held else _as_refusal(failure, batch[0].row)]
    half = len(batch) // 2
    return _commit(batch[:half]) + _commit(batch[half:])


def _as_refusal(failure: Exception, row: str) -> Refusal:
    if isinstance(failure, Refusal):
        return failure
    logger.error("game=%s a write failed", row, exc_info=failure)
    return Refusal("unavailable")


def _in_one_transaction(batch: list[_Write], held_back: dict[Any, list[Any]] | None) -> list[Any]:
    """A refusal that comes before any change is no failure, since there is nothing to undo."""
    outcomes: list[Any] = []
    changes, _thread.held_back = 0, held_back

    def count_changes(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        nonlocal changes
        changes += not sql.startswith(("SELECT", "SAVEPOINT", "RELEASE"))
        return execute(sql, *rest)

    with transaction.atomic(), connection.execute_wrapper(count_changes):
        if connection.vendor == "postgresql":
            connection.cursor().execute(_WAIT_FOR_NO_ROW)
        for write in batch:
            changes_before = changes
            try:
                outcomes.append(write.work())
            except Refusal as refusal:
                if changes != changes_before or connection.needs_rollback:
                    raise
                outcomes.append(refusal)
        if not all(store_all(items) for store_all, items in (held_back or {}).items()):
            raise _NotAllStored
    return outcomes
