"""Every kind of news. `game.wiring` says who hears each.

News is only a hint to look at the database, or a passing gesture. Losing some loses nothing.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple, get_args

from django.db import transaction
from django.db.models import Model

from game.referee.match import Match


class GameStored(NamedTuple):
    """This process stored it. Other processes hear a `GameChanged` instead."""

    match: Match


class GameChanged(NamedTuple):
    id: str
    revision: int
    players: list[int]


class TopicChanged(NamedTuple):
    topic: str
    key: str = ""


class PlayerChanged(NamedTuple):
    """Their name, their logins or what they may do."""

    player: int


class AttendanceChanged(NamedTuple):
    keys: list[str]


class Gesture(NamedTuple):
    """A held dot or a phrase, which is shown and never stored."""

    game: str
    text: str
    is_pick: bool
    hidden_from: Sequence[int] = ()
    """Players who are not shown it."""


class WorkStored(NamedTuple):
    """Only this process hears it, and wakes its jobs."""

    table: type[Model]


class NewsMissed(NamedTuple):
    """The link found that some news never arrived."""


SharedNews = GameChanged | TopicChanged | PlayerChanged | AttendanceChanged | Gesture
News = SharedNews | GameStored | WorkStored | NewsMissed

_SHARED_KINDS = {kind.__name__: kind for kind in get_args(SharedNews)}
_outlet: Callable[[News], None] | None = None


def send_news_to(outlet: Callable[[News], None]) -> None:
    """A server calls this once. A command has no outlet; servers find its changes by revision."""
    global _outlet
    _outlet = outlet


def tell_after_commit(*news: News) -> None:
    """From any thread but the event loop's."""
    if _outlet is not None:
        transaction.on_commit(partial(_tell_each, _outlet, news))


def _tell_each(outlet: Callable[[News], None], news: tuple[News, ...]) -> None:
    for item in news:
        outlet(item)


def pack(news: SharedNews) -> list[Any]:
    return [type(news).__name__, *news]


def unpack(packed: list[Any]) -> News:
    """A kind from a newer version counts as missed."""
    kind = _SHARED_KINDS.get(packed[0])
    return kind(*packed[1:]) if kind else NewsMissed()
