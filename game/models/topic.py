from django.db import models


class TopicRevision(models.Model):
    """Counts the changes to a topic that has no row of its own to carry a revision."""

    topic = models.CharField(primary_key=True, max_length=20)
    revision = models.BigIntegerField(default=0)
