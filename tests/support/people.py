"""People for tests that need no server: Django's client, with streaks made by the real actions."""

import re
from datetime import timedelta
from functools import partial
from io import StringIO

from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from game.accounts.mail_sender import send_next
from game.models import Account, Entry
from game.play.actions.change import change_game
from game.play.actions.start import continue_streak
from game.players.queries.logins import find_player
from game.referee import endings
from tests.support.client import PASSWORD


class Person(Client):
    @property
    def player(self):
        cookie = self.cookies.get("sixdots")
        return find_player(cookie.value) if cookie else None

    def api(self, path, **body):
        return self.post(f"/api/{path}", body, content_type="application/json")

    def text(self, path):
        response = self.get(path)
        assert response.status_code == 200
        return response.content.decode()

    def as_guest(self, name="Guest"):
        assert self.api("me/name", name=name).status_code == 200
        return self

    def try_sign_up(self, name, password=PASSWORD, **more):
        form = {"username": name, "password1": password, "password2": password, **more}
        return self.post("/signup", form)

    def signed_up(self, name, **more):
        assert self.try_sign_up(name, **more).status_code == 302
        return self

    def with_confirmed_email(self, address):
        Account.objects.filter(player=self.player).update(email=address, is_email_confirmed=True)
        return self

    def try_log_in(self, name, password=PASSWORD, **options):
        return self.post("/login", {"login": name, "password": password}, **options)

    def logged_in(self, name, password=PASSWORD):
        assert self.try_log_in(name, password).status_code == 302
        return self

    def running_streak(self, wins):
        """The AI is made to resign, which it never does by itself."""
        while (match := continue_streak(self.player)).round < wins:
            change_game(match.id, partial(endings.end, reason="resigned", loser=1))
        return match.id

    def resign(self, game):
        change_game(game, partial(endings.resign, player=self.player.pk))
        return game

    def ended_streak(self, wins):
        return self.resign(self.running_streak(wins))

    def saved_streak(self, wins, name="Guest"):
        game = self.ended_streak(wins)
        assert self.api("hall-of-fame", game=game, name=name).status_code == 200
        return Entry.objects.get(game=game)

    def game_with(self, friend, **options):
        game = self.api("games", mode="friend", seat=0, **options).json()["id"]
        assert friend.api(f"games/{game}/join").status_code == 200
        return game

    def rule(self, action, target, reason="Against the rules", **more):
        """Sends a moderator's form, and returns what the admin says. `told` keeps the levels."""
        form = {"target": getattr(target, "pk", target), "reason": reason, **more}
        response = self.post(f"/admin/rule/{action}", form, follow=True)
        said = list(response.context.get("messages") or ())
        self.told = [message.level_tag for message in said]
        return " ".join(map(str, said))


def new_moderator(name="Mo"):
    person = Person().signed_up(name)
    call_command("make_moderator", name, stdout=StringIO())
    return person


def board(**query):
    """Each row's rank, name and streak."""
    rows = Client().get("/api/hall-of-fame", query).json()["entries"]
    return [(row["rank"], row["name"], row["streak"]) for row in rows]


def send_mail_due_in(seconds=2):
    now = timezone.now() + timedelta(seconds=seconds)
    while send_next(now):
        pass


def path_in(text):
    """Of the link in a mail."""
    return re.search(r"https?://[^/]+(\S+)", text)[1]


def form_errors(response):
    return " ".join(
        error for errors in response.context["form"].errors.values() for error in errors
    )
