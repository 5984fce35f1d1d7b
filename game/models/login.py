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
from game.models.push import PushSubscription
from game.models.revocation import Revocation
from game.models.sitting import Sitting

PLAYER_KEY = "player"
GUEST_KEY = "guest"
"""The guest who held the browser before someone logged in or sat down, or None."""
HANDED_BACK_KEY = "handed_back"
"""Whether this login held someone else before it became the guest's."""

UNEXPIRED_SQL = """(expire_date > %s
    OR EXISTS (SELECT 1 FROM game_clockgap WHERE expire_date BETWEEN began_at AND ended_at))"""
"""Takes the time. A login that ran out during a recent gap holds, as the clock may be wrong."""

WITH_SITTING_SQL = "game_login LEFT JOIN game_sitting ON login_id = session_key"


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
    def end_if_void(cls, key: str) -> bool:
        """A sitting is void once its time is up, and an account's login under another key."""
        logins = cls.objects.filter(pk=key)
        login = logins.filter(sitting__ends_at__lte=timezone.now()).first()
        if login is None:
            login = logins.filter(player__account__isnull=False).first()
            if login is None or has_current_key(login.session_data):
                return False
        login.end()
        return True

    def end(self) -> None:
        """Afterwards its cookie opens nobody but the browser's own guest."""
        held = self.get_decoded()
        # A guest's too, whose login outlasts this while someone else has the browser.
        PushSubscription.objects.filter(login=self).delete()
        if not self.player or self.player.account_id or GUEST_KEY in held:
            self._hand_back(held.get(GUEST_KEY))
        # Last, since until the login is the guest's it is this row that makes it void.
        Sitting.objects.filter(pk=self.pk).delete()

    def hand_to(self, player: Player) -> None:
        """For a sitting that began as a request to be this player. Its guest stays set aside."""
        data = SessionStore().encode({**self.get_decoded(), PLAYER_KEY: player.pk})
        Login.objects.filter(pk=self.pk).update(player=player, session_data=data)

    def _hand_back(self, guest: int | None) -> None:
        if self.player:
            Revocation.record("login", self)
        stored = Login.objects.filter(pk=self.pk)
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

    def _get_session_from_db(self) -> Any:
        """Saving would sign it anew, so a login that is void ends first."""
        login = self._find()
        is_doubtful = login and (login.has_lapsed or not has_current_key(login.session_data))
        if is_doubtful and Login.end_if_void(login.pk):
            login = self._find()
        if login is None:
            self._session_key = None
        return login

    def _find(self) -> Any:
        query = f"""SELECT game_login.*, ends_at <= %s AS has_lapsed FROM {WITH_SITTING_SQL}
            WHERE session_key = %s AND {UNEXPIRED_SQL}"""
        now = timezone.now()
        return next(iter(Login.objects.raw(query, [now, self.session_key, now])), None)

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
