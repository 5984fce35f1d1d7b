from typing import Any, ClassVar

from django.db import models


class Game(models.Model):
    name: Any = models.CharField(max_length=40, unique=True)
    loser: Any = models.IntegerField(null=True)

    objects: ClassVar[models.Manager[Any]] = models.Manager()


class Move(models.Model):
    game: Any = models.ForeignKey(Game, models.CASCADE)
    ply: Any = models.IntegerField()
    a: Any = models.IntegerField()
    b: Any = models.IntegerField()

    objects: ClassVar[models.Manager[Any]] = models.Manager()

    class Meta:
        ordering = ["ply"]
