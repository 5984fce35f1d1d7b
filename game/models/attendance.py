"""Which processes are up, and who is connected to them. Times are in milliseconds."""

from django.db import models

from game.referee.match import ID_LENGTH

WATCHERS = -1
"""The `seat` under which spectators are counted."""
BOT_ONLINE = -2
"""The `seat` of a bot that listens for challenges. Its `room` is the bot's own id."""
OWN_PAGES = -3
"""The `seat` of pages that show what waits on a player with Web Push. Its `room` is their id."""
BY_REQUEST = "http"
"""The `process` of a row that a plain request wrote. It is believed for a short while."""


def hidden_seat(seat: int) -> int:
    """The `seat` under which those of a seat's pages that are out of sight are counted again."""
    return -100 - seat


class Heartbeat(models.Model):
    """A single row: when any process last reached the database, and all outages added up."""

    wall_time = models.BigIntegerField()
    downtime = models.BigIntegerField(default=0)
    is_resting = models.BooleanField(db_default=False)
    """Whether the next beat is to come slowly, because no clock will run out soon."""


class Process(models.Model):
    id = models.CharField(primary_key=True, max_length=16)
    beat_at = models.BigIntegerField(help_text="On the service clock.")
    players = models.IntegerField(default=0, help_text="Players with a socket open on it.")


class Attendance(models.Model):
    """How many sockets one process holds for one seat. Only believed while that process beats.

    `room` is the key of the topic that they follow, and the topic's `counted_as` gives `seat`.
    """

    room = models.CharField(max_length=ID_LENGTH)
    seat = models.BigIntegerField()
    process = models.CharField(max_length=16)
    sockets = models.IntegerField()
    changed_at = models.BigIntegerField(db_index=True, help_text="On the service clock.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["room", "seat", "process"], name="one_count_per_seat")
        ]
