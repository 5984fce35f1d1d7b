"""The cache behind the rate limits: Redis while it answers, this process's memory otherwise."""

import functools
import logging
import threading
import time
from contextlib import suppress
from typing import Any

from django.core.cache.backends.base import BaseCache
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

logger = logging.getLogger(__name__)

_PATIENCE_SECONDS = 0.25
_PROBE_EVERY_SECONDS = 0.5


class _Stores:
    """After one failure no request waits for Redis: a thread finds out when it is back."""

    def __init__(self, url: str, local_entries: int) -> None:
        options = {
            "socket_timeout": _PATIENCE_SECONDS,
            "socket_connect_timeout": _PATIENCE_SECONDS,
            "retry": Retry(NoBackoff(), 0),
        }
        self._redis = RedisCache(url, {"OPTIONS": options, "KEY_PREFIX": "sixdots"})
        self._local = LocMemCache("fallback", {"OPTIONS": {"MAX_ENTRIES": local_entries}})
        self._away = threading.Lock()

    def call(self, method: str, *arguments: Any, **options: Any) -> Any:
        if not self._away.locked():
            try:
                return getattr(self._redis, method)(*arguments, **options)
            except RedisError as failure:
                if self._away.acquire(blocking=False):
                    logger.warning("Redis is away, so this process counts alone: %r", failure)
                    threading.Thread(target=self._await_return, daemon=True).start()
        return getattr(self._local, method)(*arguments, **options)

    def _await_return(self) -> None:
        while True:
            time.sleep(_PROBE_EVERY_SECONDS)
            with suppress(RedisError):
                # A write, because a Redis that is full or read-only still answers a ping.
                self._redis.set("probe", 1, 1)
                break
        self._away.release()
        logger.info("Rate limits are shared through Redis again")


# Django makes a cache object for every thread and task; they must share one pool and one verdict.
_stores_for = functools.cache(_Stores)
_making_stores = threading.Lock()


def _forwarded(method: str) -> Any:
    def forward(self: "SharedCache", *arguments: Any, **options: Any) -> Any:
        return self.stores.call(method, *arguments, **options)

    return forward


class SharedCache(BaseCache):
    def __init__(self, url: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        with _making_stores:
            self.stores = _stores_for(url, params["OPTIONS"]["MAX_ENTRIES"])

    add = _forwarded("add")
    get = _forwarded("get")
    set = _forwarded("set")
    touch = _forwarded("touch")
    incr = _forwarded("incr")
    delete = _forwarded("delete")
    clear = _forwarded("clear")
