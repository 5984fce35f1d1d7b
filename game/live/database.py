"""The two threads through which the event loop reaches the database."""

import asyncio
import logging
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from queue import SimpleQueue
from typing import Any, NamedTuple, TypeVar, cast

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

_thread = threading.local()
"""Remembers each thread's language, since asking Django for it costs a move too much."""


class _Write(NamedTuple):
    row: str
    work: Callable[[], Any]
    answer: asyncio.Future[Any]


@dataclass(slots=True)
class _Together:
    store_all: Callable[[list[Any]], list[Any]]
    item: Any

    def __call__(self) -> Any:
        return self.store_all([self.item])[0]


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

        The answer comes after the commit. `row` names the game that `work` locks: batches
        run in that order, so that two processes cannot deadlock. `work` runs again if its
        batch fails, even when only the reply to the commit was lost, so it must be safe to repeat.
        If it raises, nothing that it wrote is stored.
        """
        return self._queue(row, _as_caller(work))

    def write_together(
        self, row: str, store_all: Callable[[list[Item]], list[Result]], item: Item
    ) -> asyncio.Future[Result]:
        """As `write`, but `store_all` gets all of a batch's items in one call.

        It may take its locks in any order, so it must never wait for one.
        """
        return self._queue(row, _Together(store_all, item))

    def _queue(self, row: str, work: Callable[[], Any]) -> asyncio.Future[Any]:
        loop = asyncio.get_running_loop()
        answer: asyncio.Future[Any] = loop.create_future()
        self._waiting.append(_Write(row, work, answer))
        if not self._is_writing:
            self._is_writing = True
            loop.call_soon(self._hand_over)
        return answer

    def _hand_over(self) -> None:
        batch, self._waiting = self._waiting[:_MAX_BATCH], self._waiting[_MAX_BATCH:]
        self._is_writing = bool(batch)
        if batch:
            self._writes.put(_in_order(batch))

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
        except DATABASE_AWAY as failure:
            connection.close()
            if not (is_retry or self.is_failing):
                return self._store(batch, is_retry=True)
            return self._give_up(batch, failure)
        except Exception as failure:
            # The database refused one of the writes, which must not take the others with it.
            connection.close()
            if len(batch) > 1:
                return [self._store([write])[0] for write in batch]
            if not batch[0].row:
                return self._give_up(batch, failure)
            logger.exception("game=%s the database refused a write", batch[0].row)
            return [Refusal("unavailable")]
        if self.is_failing:
            self.is_failing = False
            logger.warning("The database is back")
        return outcomes

    def _give_up(self, batch: list[_Write], failure: Exception) -> list[Refusal]:
        if not self.is_failing:
            self.is_failing = True
            logger.error("The database failed, so moves are refused for now: %r", failure)
        return [Refusal("unavailable") for _ in batch]

    def _answer(self, batch: list[_Write], outcomes: list[Any]) -> None:
        for write, outcome in zip(batch, outcomes, strict=True):
            if write.answer.cancelled():
                continue
            if isinstance(outcome, Refusal):
                write.answer.set_exception(outcome)
            else:
                write.answer.set_result(outcome)
        asyncio.get_running_loop().call_soon(self._hand_over)


def _in_order(batch: list[_Write]) -> list[_Write]:
    """By row, and in one row as they came. Those that go together come last if they can."""
    rows_apart = {write.row for write in batch if not isinstance(write.work, _Together)}
    return sorted(batch, key=lambda write: (write.row not in rows_apart, write.row))


def _as_caller(work: Callable[..., Result], *arguments: Any) -> Callable[[], Result]:
    """Carries the caller's language to the other thread, for the wording of refusals."""
    return partial(_in_language, translation.get_language(), work, *arguments)


def _in_language(language: str | None, work: Callable[..., Result], *arguments: Any) -> Result:
    if language and language != getattr(_thread, "language", None):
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
    """Savepoints would triple a batch's statements, so only one that failed runs with them."""
    try:
        with transaction.atomic():
            return list(_run_all([write.work for write in batch]))
    except Error:
        raise
    except Exception:
        with transaction.atomic():
            return [_in_savepoint(write) for write in batch]


def _run_all(works: list[Callable[[], Any]]) -> Iterator[Any]:
    for store_all, alike in groupby(works, lambda work: getattr(work, "store_all", None)):
        if store_all:
            yield from store_all([cast(_Together, work).item for work in alike])
        else:
            yield from (work() for work in alike)


def _in_savepoint(write: _Write) -> Any:
    """Only a database error fails the whole batch."""
    try:
        with transaction.atomic():
            return write.work()
    except Refusal as refusal:
        return refusal
    except Error:
        raise
    except Exception:
        logger.exception("game=%s a write failed", write.row)
        return Refusal("unavailable")
