"""Searching a staff list. No database compares names as `game.names.search` does."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.db.models import QuerySet

from game.names.search import searchable

MOST_FOUND = 1_000

_ROWS_AT_ONCE = 5_000


def matching(rows: QuerySet[Any], fields: Sequence[str], typed: str) -> Iterator[int]:
    """The ids of rows that hold each typed word, newest first.

    Even in the middle of a word, since that is where a rude one may hide.
    """
    words = [word for word in map(searchable, typed.split()) if word]
    rest = newest = rows.order_by("-pk").values_list("pk", *fields)
    while words and (batch := list(rest[:_ROWS_AT_ONCE])):
        for number, *texts in batch:
            held = " ".join(searchable(text) for text in set(texts) if text)
            if all(word in held for word in words):
                yield number
        rest = newest.filter(pk__lt=batch[-1][0])
