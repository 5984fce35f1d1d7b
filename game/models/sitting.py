from datetime import timedelta

from django.db import models

IDLE_TIME = timedelta(hours=1)
AFTER_LESSON = timedelta(minutes=10)
"""Long enough to look back at a game."""


class Sitting(models.Model):
    """The login of a pupil or a teacher, at a device that someone else may use next."""

    login = models.OneToOneField("Login", models.CASCADE, primary_key=True)
    ends_at = models.DateTimeField(null=True, db_index=True, help_text="Null if they stay.")
    lesson = models.ForeignKey(
        "Event", models.SET_NULL, null=True, related_name="sittings", help_text="The latest one."
    )
    is_closing = models.BooleanField(
        default=False, help_text="Its lesson is over, so use no longer puts its end off."
    )
    typed_name = models.TextField(blank=True, help_text="Caseless, as given to join the lesson.")
    receipt = models.CharField(max_length=64, blank=True, help_text="Of the request that began it.")
