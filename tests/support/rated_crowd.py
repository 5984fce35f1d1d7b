"""Fills a rating board without playing."""

from datetime import timedelta
from random import Random

from django.utils import timezone

from game.models import Player, Rating


def add_rated_players(count: int) -> None:
    random, until = Random(count), timezone.now() + timedelta(days=1)
    players = Player.objects.bulk_create(Player(name=f"Player {each}") for each in range(count))
    listed = {"variant": "classic", "board": "people", "listed_until": until, "results": 20}
    Rating.objects.bulk_create(
        Rating(player=each, rating=random.gauss(1500, 300), deviation=60, volatility=0.06, **listed)
        for each in players
    )
