"""Carries news between processes over the channel layer, when there is one."""

import asyncio
import logging
import secrets
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from typing import Any

from channels.layers import DEFAULT_CHANNEL_LAYER, channel_layers

from game.live.news import News, NewsMissed, SharedNews, pack, unpack

logger = logging.getLogger(__name__)

PROCESS_ID = secrets.token_hex(8)

_GROUP = "news"
_ECHO_EVERY_SECONDS = 1.0
_SILENCE_SECONDS = 3.0
_RETRY_SECONDS = 0.5
_MAX_UNSENT = 10_000


class Link:
    """Sends news in batches. Hearing its own messages back is how it knows that it is up.

    Batches are numbered, because Redis drops some without a word just after a restart.
    """

    def __init__(self) -> None:
        self.is_up = False
        self._unsent: deque[list[Any]] = deque(maxlen=_MAX_UNSENT)
        self._has_unsent = asyncio.Event()
        self._numbers = count()

    def send(self, news: SharedNews) -> None:
        if self.is_up:
            self._unsent.append(pack(news))
            self._has_unsent.set()

    async def run(self, hear: Callable[[News], None]) -> None:
        """Runs until cancelled, starting over whenever Redis goes away."""
        if DEFAULT_CHANNEL_LAYER not in channel_layers:
            return
        reported = False
        # Made once, because channels_redis chains each layer onto the event loop for good.
        layer = channel_layers.make_backend(DEFAULT_CHANNEL_LAYER)
        while True:
            try:
                await self._exchange(layer, hear)
            except Exception as failure:
                if isinstance(failure, ExceptionGroup):
                    failure = failure.exceptions[0]
                if self.is_up or not reported:
                    logger.warning("Redis is away, so other processes' moves lag: %r", failure)
                reported = True
            finally:
                self.is_up = False
                self._unsent.clear()
                # The skipped number tells the others that news from here was dropped.
                next(self._numbers)
                with suppress(Exception):
                    await asyncio.wait_for(layer.flush(), _RETRY_SECONDS)
            await asyncio.sleep(_RETRY_SECONDS)

    async def _exchange(self, layer: Any, hear: Callable[[News], None]) -> None:
        async with asyncio.timeout(_SILENCE_SECONDS):
            channel = await layer.new_channel()
            await layer.group_add(_GROUP, channel)
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._keep_sending(layer))
            tasks.create_task(self._keep_receiving(layer, channel, hear))

    async def _keep_sending(self, layer: Any) -> None:
        while True:
            self._has_unsent.clear()
            batch = list(self._unsent)
            self._unsent.clear()
            stamp = {"from": PROCESS_ID, "number": next(self._numbers)}
            await layer.group_send(_GROUP, {"type": "news", **stamp, "news": batch})
            with suppress(TimeoutError):
                async with asyncio.timeout(_ECHO_EVERY_SECONDS):
                    await self._has_unsent.wait()

    async def _keep_receiving(self, layer: Any, channel: str, hear: Callable[[News], None]) -> None:
        expected: dict[str, int] = {}
        while True:
            async with asyncio.timeout(_SILENCE_SECONDS):
                message = await layer.receive(channel)
            sender, number = message["from"], message["number"]
            if not self.is_up or expected.get(sender, number) != number:
                hear(NewsMissed())
            expected[sender] = number + 1
            if not self.is_up:
                self.is_up = True
                logger.info("Linked to other processes through Redis")
            if sender != PROCESS_ID:
                for news in message["news"]:
                    hear(unpack(news))
