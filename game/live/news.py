"""Tells this process's listeners, and those of every other, that something has changed.

News is only a hint to look at the database, or a passing gesture. Losing some loses nothing.
"""

import logging
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Any, Literal

from django.db import transaction

from game.live.link import link
from game.live.loop import inbox
from game.referee.match import Match

logger = logging.getLogger(__name__)

Topic = Literal["revision", "attendance", "relay", "player", "hall_of_fame", "missed"]
"""`missed` is heard when the link finds that some news never arrived."""

_listeners: dict[str, list[Callable[..., object]]] = defaultdict(list)
match_listeners: list[Callable[[Match], object]] = []
"""Called with each match that this process has stored."""


def listen(topic: Topic, listener: Callable[..., object]) -> None:
    """`listener` is called on the event loop with the details of each piece of news."""
    _listeners[topic].append(listener)


def hear(topic: str, *details: Any) -> None:
    for listener in _listeners[topic]:
        try:
            listener(*details)
        except Exception:
            logger.exception("A listener failed on news of %s", topic)


def tell(topic: Topic, *details: Any) -> None:
    """From the event loop. The details must be plain data."""
    hear(topic, *details)
    link.send(topic, *details)


def tell_after_commit(topic: Topic, *details: Any) -> None:
    """From any thread."""
    transaction.on_commit(partial(inbox.post, tell, topic, *details))


def publish_after_commit(match: Match) -> None:
    """From any thread."""
    transaction.on_commit(partial(inbox.post, _publish, match))


def _publish(match: Match) -> None:
    for listener in match_listeners:
        listener(match)
    link.send("revision", match.id, match.revision)
