"""Django sessions that know their player, so that a query can check or end them.

A guest has nothing but their cookie, and the answer that replaces a cookie can be lost. So a login
that ends while it holds a guest, or has one set aside, is not deleted: it becomes the guest's.
"""

import secrets
from contextlib import nullcontext
from copy import deepcopy
from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.base_session import AbstractBaseSession
from django.core import signing
from django.db import models, transaction
from django.utils import timezone

from game.models.player import Player
from game.models.revocation import Revocation

PLAYER_KEY = "player"
GUEST_KEY = "guest"
"""The guest who held the browser before it logged in to an account."""
HANDED_BACK_KEY = "handed_back"
"""Whether this login held an account before it became the guest's."""

UNEXPIRED_SQL = """(expire_date > %s
    OR EXISTS (SELECT 1 FROM game_clockgap WHERE expire_date BETWEEN began_at AND ended_at))"""
"""Takes the time. A login that ran out during a recent gap holds, as the clock may be wrong."""


class _AnyKey(signing.TimestampSigner):
    def unsign(self, value: str, max_age: Any = None) -> str:
        return value.rsplit(self.sep, 2)[0]


def has_current_key(session_data: str) -> bool:
    """Whether a login was stored under today's secret key. An account's holds only if it was."""
    try:
        signing.Signer(salt=SessionStore().key_salt).unsign(session_data)
    except signing.BadSignature:
        return False
    return True


class Login(AbstractBaseSession):
    """One browser's hold on a player."""

    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="logins")

    @classmethod
    def get_session_store_class(cls) -> type["SessionStore"]:
        return SessionStore

    @classmethod
    def end_if_key_changed(cls, key: str) -> bool:
        login = cls.objects.filter(pk=key, player__account__isnull=False).first()
        if login is None or has_current_key(login.session_data):
            return False
        login.end()
        return True

    def end(self) -> None:
        """Afterwards its cookie opens no account."""
        if self.player and not self.player.account_id:
            return
        if self.player:
            Revocation.record("login", self)
        stored = Login.objects.filter(pk=self.pk)
        guest = self.get_decoded().get(GUEST_KEY)
        if guest and Player.objects.filter(pk=guest, account=None, departure=None).exists():
            data = SessionStore().encode({PLAYER_KEY: guest, HANDED_BACK_KEY: True})
            stored.update(player=guest, session_data=data)
        else:
            stored.delete()


class SessionStore(db.SessionStore):
    _has_new_key = False
    _created_with: dict[str, Any] | None = None

    @classmethod
    def get_model_class(cls) -> type[Login]:
        return Login

    def create_model_instance(self, data: dict[str, Any]) -> AbstractBaseSession:
        login = super().create_model_instance(data)
        assert isinstance(login, Login)
        login.player_id = data.get(PLAYER_KEY)
        return login

    def decode(self, session_data: Any) -> dict[str, Any]:
        """Under any secret key, so that a new one costs no guest their games."""
        data: dict[str, Any] = _AnyKey().unsign_object(session_data)
        return data

    def _get_session_from_db(self) -> Login | None:
        """Saving would sign it anew, so an account's login under another key ends first."""
        login = self._find()
        if login and not has_current_key(login.session_data) and Login.end_if_key_changed(login.pk):
            login = self._find()
        if login is None:
            self._session_key = None
        return login

    def _find(self) -> Login | None:
        query = f"SELECT * FROM game_login WHERE session_key = %s AND {UNEXPIRED_SQL}"
        return next(iter(Login.objects.raw(query, [self.session_key, timezone.now()])), None)

    def create(self) -> None:
        self._has_new_key = True
        super().create()
        self._created_with = deepcopy(dict(self.items()))

    def _get_new_session_key(self) -> str:
        """Django's asks first whether the key is taken, though `create` copes if it is."""
        return secrets.token_hex(16)

    def save(self, must_create: bool = False) -> None:
        """Only a new key takes a new player, so a slow request cannot undo a logout."""
        if not must_create and self._created_with == dict(self.items()):
            return
        self._created_with = None
        with nullcontext() if self._has_new_key else transaction.atomic():
            if not self._has_new_key and (player := self.get(PLAYER_KEY)):
                stored = Login.objects.select_for_update().filter(pk=self.session_key)
                if not stored.filter(player=player).exists():
                    raise UpdateError
            super().save(must_create)

    def delete(self, session_key: str | None = None) -> None:
        for login in Login.objects.filter(pk=session_key or self.session_key):
            login.end()

    def flush(self) -> None:
        """Loading drops the key, unless the login is now a guest's."""
        self.clear()
        self.delete()
        self.update(self.load())
