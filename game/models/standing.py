"""The Hall of Fame's boards, kept ready to read. `game.fame.actions.rank` is their only writer.

A standing's `place` is one number that sorts the board. Tallies count the standings in ranges
of places, at three widths, so a rank or a page is found by adding up a few hundred rows at most.
"""

from datetime import date
from typing import Literal

from django.db import models

from game.models.entry import Entry
from game.models.player import Player
from game.names.search import search_keys as search_keys  # Migration 0004 imports it from here.

Period = Literal["all", "week", "day"]
PERIODS: tuple[Period, ...] = ("all", "week", "day")

ALL_TIME = 0
_ENTRY_BITS = 40
_LONGEST_STREAK = 1 << 20
LAST_ENTRY = (1 << _ENTRY_BITS) - 1
PLACE_BITS = 62
TALLY_BITS = (_ENTRY_BITS, 16, 8)
"""A tally covers `2 ** bits` places: a whole streak length, then ever shorter runs of ids."""


def board_of(period: Period, day: date) -> int:
    """A number for each board; those of later weeks and days are higher."""
    if period == "week":
        return (day.toordinal() - day.weekday()) * 2
    return ALL_TIME if period == "all" else day.toordinal() * 2 + 1


def place_of(streak: int, entry: int) -> int:
    """Lower is better: the longer streak, then whoever was first."""
    return (_LONGEST_STREAK - streak) << _ENTRY_BITS | entry


def all_keys(name: str) -> bytes:
    """What `Standing.name_key` holds."""
    return b" ".join(search_keys(name))


class Standing(models.Model):
    """The best entry on one board of an account, or of one of a guest's names."""

    board = models.IntegerField()
    place = models.BigIntegerField()
    entry = models.ForeignKey(Entry, models.PROTECT, related_name="standings")
    player = models.ForeignKey(Player, models.PROTECT, related_name="+", db_index=False)
    name_key = models.BinaryField(help_text="Its search keys, with spaces between.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["board", "place"], name="one_per_place")]
        indexes = [
            models.Index(fields=["player", "board", "place"], name="standings_by_player"),
        ]


class SearchKey(models.Model):
    """A way to find a standing. It repeats the board and place, so a search reads one index."""

    standing = models.ForeignKey(Standing, models.CASCADE, related_name="search_keys")
    board = models.IntegerField()
    key = models.BinaryField()
    place = models.BigIntegerField()

    class Meta:
        indexes = [models.Index(fields=["board", "key", "place"], name="search_keys_in_order")]


class Tally(models.Model):
    """How many standings a board has in the `2 ** bits` places from `start`."""

    board = models.IntegerField()
    bits = models.SmallIntegerField()
    start = models.BigIntegerField()
    count = models.IntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["board", "bits", "start"], name="one_tally_per_range")
        ]
