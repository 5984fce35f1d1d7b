"""A player is banned, merged or deleted after their request has found out who they are."""

import re

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from game.accounts.actions import delete, merge
from game.learn.days import today
from game.models import Game, Player
from game.models.player import FOR_GOOD
from game.players.credentials import LoginCookie
from game.site.api import api
from tests.events.classroom import FIVE_DOTS
from tests.support.client import PASSWORD
from tests.support.people import Person
from tests.support.push_service import Device

pytestmark = pytest.mark.django_db

NOT_TRIED = {
    "/api/poll": "it stores only that someone is there",
    "/api/me": "it only makes a newcomer a player",
    "/api/leave": "it only ends a login",
    "/api/sitting": "it only says when a login ends",
    "/api/cards": "it only begins a sitting, and the last one ends first",
    "/api/me/name": "it is for guests, and renames as the form at /account does",
    "/api/me/bot": "it needs an account that has never played",
    "/api/progress/missed": "it stores what the other attempts store",
}
PAGES = ("/", "/games", "/profile", "/account", "/account/data", "/account/tokens", "/lobby")
NEW = "a new one, too"
NOBODY = "https://push.invalid"
"""No sender runs in these tests."""
FORMS = {
    "/account": {"name": "Adele"},
    "/account/tokens": {"label": "Bot"},
    "/account/email": {"email": "ada@example.org", "password": PASSWORD},
    "/account/password": {"oldpassword": PASSWORD, "password1": NEW, "password2": NEW},
    "/account/email/again": {},
    "/account/delete": {"password": PASSWORD},
    "/logout": {},
}


@pytest.fixture(autouse=True)
def _allow_a_subscription(settings):
    settings.PUSH_ORIGINS = [NOBODY]


def writes_by(ada):
    """Each route, with the parts of its path and a body that make it store something."""
    friend = Person().signed_up("Bo")
    game, streak = ada.game_with(friend), ada.ended_streak(1)
    invitation = friend.api("games", mode="friend").json()["id"]
    own, other = (each.api("events", kind="class").json()["code"] for each in (ada, friend))
    assert ada.api(f"events/{own}/join", name="Ada").status_code == 200
    assert friend.api(f"events/{other}/join", name="Bo").status_code == 200
    cup = ada.api("events", kind="tournament", format="knock-out", seeding="host").json()["code"]
    for name, person in (("Ada", ada), ("Bo", friend)):
        assert person.api(f"events/{cup}/join", name=name).status_code == 200
    assert ada.api(f"events/{cup}/control", do="start").status_code == 200
    group = ada.api("groups", name="7B", pupils="Cy").json()
    question = {"kind": "question", "question": "Why?", "due": "2027-01-15"}
    homework, asked = (
        ada.api(f"{owner}/tasks", **question).json()["id"]
        for owner in (f"groups/{group['id']}", f"events/{own}")
    )
    assert ada.api("seeks").status_code == 200
    return {
        "/api/games": {"mode": "friend", "opponent": "Bo"},
        "/api/games/{game_id}/join": {"game_id": invitation},
        "/api/games/{game_id}/messages": {"game_id": game, "type": "resign"},
        "/api/hall-of-fame": {"game": streak, "name": "Ada"},
        "/api/seeks": {},
        "/api/seeks/bot": {},
        "/api/blocks": {"name": "Bo"},
        "/api/reports": {"game": game, "seat": 1},
        "/api/tokens": {"label": "Bot"},
        "/api/push": Device(NOBODY).subscription,
        "/api/me/challenges": {"challenges": False},
        "/api/events": {"kind": "class"},
        "/api/events/{code}/join": {"code": other, "name": "Ada"},
        "/api/events/{code}/reclaim": {"code": other, "name": "Bo"},
        "/api/events/{code}/ready": {"code": own, "ready": False},
        "/api/events/{code}/choose": {"code": cup, "starts": True},
        "/api/events/{code}/withdraw": {"code": cup},
        "/api/events/{code}/finished": {"code": own, **FIVE_DOTS},
        "/api/events/{code}/control": {"code": own, "do": "start"},
        "/api/groups": {"name": "8B", "pupils": "Di"},
        "/api/groups/{group_id}/pupils/{pupil_id}/card": {
            "group_id": group["id"],
            "pupil_id": group["pupils"][0]["id"],
        },
        "/api/groups/{group_id}/tasks": {**question, "group_id": group["id"], "kind": "win"},
        "/api/events/{code}/tasks": {"code": own, "kind": "win"},
        "/api/tasks/{task_id}/due": {"task_id": homework, "due": "2027-01-22"},
        "/api/tasks/{task_id}/answer": {"task_id": asked, "answer": "Pigeons"},
        "/api/progress/daily": {"date": str(today())},
        "/api/progress/run": {"grade": "easy", "number": 1, "skip": True},
        "/api/progress/course": {"chapter": "coach", "solution": "AB DE AC DF BC"},
        "/api/progress/board": {"board": "5-avoid-star", "guess": "draw"},
        "/api/progress/carry-over": {"solved": 1},
    }


def ban(player):
    Player.objects.filter(pk=player.pk).update(banned_until=FOR_GOOD)


def start_deleting(player):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(delete, "ROWS_AT_ONCE", 1)
        delete.delete_player(player)
    assert Player.objects.filter(pk=player.pk).exists()


def merge_away(player):
    Player.objects.filter(pk=player.pk).update(account=None)
    merge.merge_guest(player, Player.objects.create(name="Heir"))


def interrupted(person, send, removal):
    """The answer, and what was written after the removal. It is all undone afterwards."""
    find, seen_by_then = LoginCookie.find_player, []
    cookies = {name: cookie.value for name, cookie in person.cookies.items()}

    def find_and_remove(credential):
        player = find(credential)
        if player and not seen_by_then:
            removal(Player.objects.get(pk=player.pk))
            seen_by_then.append(len(queries))
        return player

    with transaction.atomic(), CaptureQueriesContext(connection) as queries:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(LoginCookie, "find_player", find_and_remove)
            answer = send()
        later = [query["sql"] for query in queries[seen_by_then[0] if seen_by_then else 0 :]]
        connection.check_constraints()
        transaction.set_rollback(True)
    person.cookies.clear()
    person.cookies.load(cookies)
    written = [sql for sql in later if re.match(r"(\d+ times: )?(INSERT|UPDATE|DELETE)", sql)]
    return answer, [sql for sql in written if "attendance" not in sql and "heartbeat" not in sql]


def sender(person, route, fields):
    body = {name: value for name, value in fields.items() if f"{{{name}}}" not in route}
    return lambda: person.api(route.format(**fields).removeprefix("/api/"), **body)


def test_every_route_that_writes_is_tried_here():
    ada = Person().signed_up("Ada")
    writes = writes_by(ada)
    routes = api.get_openapi_schema(path_prefix="/api/")["paths"]
    assert {*writes, *NOT_TRIED} == {route for route in routes if "post" in routes[route]}
    for route, fields in writes.items():
        answer, written = interrupted(ada, sender(ada, route, fields), lambda player: None)
        assert (answer.status_code, bool(written)) == (200, True), route


@pytest.mark.parametrize("removal", [ban, delete.delete_player, start_deleting, merge_away])
def test_nothing_is_stored_for_a_player_who_has_just_been_removed(removal):
    ada = Person().signed_up("Ada")
    for route, fields in writes_by(ada).items():
        answer, written = interrupted(ada, sender(ada, route, fields), removal)
        assert (answer.status_code in (403, 404), written) == (True, []), route
    assert interrupted(ada, lambda: ada.post("/account", FORMS["/account"]), removal)[1] == []


@pytest.mark.parametrize("removal", [delete.delete_player, start_deleting])
def test_no_page_fails_because_its_player_has_just_been_deleted(removal):
    ada = Person().signed_up("Ada")
    ada.saved_streak(1)
    for page in PAGES:
        assert interrupted(ada, lambda page=page: ada.get(page), removal)[0].status_code < 500
    for page, form in FORMS.items():
        answer, _ = interrupted(ada, lambda page=page, form=form: ada.post(page, form), removal)
        assert answer.status_code < 500


@pytest.mark.parametrize("removal", [ban, delete.delete_player, start_deleting])
def test_nobody_is_challenged_who_has_just_been_removed(removal, monkeypatch):
    ada, bo = Person().signed_up("Ada"), Person().signed_up("Bo")
    bo.ended_streak(1)
    as_seat = Player.as_seat

    def find_and_remove(player):
        if player.name == "Bo":
            removal(Player.objects.get(pk=player.pk))
        return as_seat(player)

    monkeypatch.setattr(Player, "as_seat", find_and_remove)
    assert ada.api("games", mode="friend", opponent="Bo").status_code in (403, 404)
    assert not Game.objects.filter(mode="friend").exists()
