from django.db import models


class ClockGap(models.Model):
    """A stretch of dates that no process saw pass: the site was off, or its clock was set ahead."""

    began_at = models.DateTimeField()
    ended_at = models.DateTimeField()
