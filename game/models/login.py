"""Django sessions that know their player, so that a query can check or end them."""

from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.base_session import AbstractBaseSession
from django.db import models

from game.models.player import Player

PLAYER_KEY = "player"
GUEST_KEY = "guest"
"""The guest who held the browser before it logged in to an account."""


class Login(AbstractBaseSession):
    """One browser's hold on a player."""

    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="logins")

    @classmethod
    def get_session_store_class(cls) -> type["SessionStore"]:
        return SessionStore


class SessionStore(db.SessionStore):
    @classmethod
    def get_model_class(cls) -> type[Login]:
        return Login

    def create_model_instance(self, data: dict[str, Any]) -> AbstractBaseSession:
        login = super().create_model_instance(data)
        assert isinstance(login, Login)
        login.player_id = data.get(PLAYER_KEY)
        return login
