"""No one player can use up what their school's address is allowed."""

from itertools import count

import pytest
from django.core.cache import cache

from game import limits
from tests.support.people import Person

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("limited")]

_numbers = count()


def in_a_browser():
    person = Person()
    person.get("/")
    return person


def forgetting_logins(attempt):
    """As a program does that sends the cookie that it was first given, every time."""

    def again(person):
        first = person.cookies["csrftoken"].value
        response = attempt(person)
        person.cookies.clear()
        person.cookies["csrftoken"] = first
        return response

    return again


def send(type, **fields):
    return lambda person: person.api(f"games/{person.game}/messages", type=type, **fields)


def get(path):
    return lambda person: person.get(path.format(game=person.game))


def reset(email):
    return lambda person: person.post("/account/reset", {"email": email.format(next(_numbers))})


def guess(name):
    return lambda person: person.try_log_in(name.format(next(_numbers)), "guess")


def challenge(person):
    return person.api("games", mode="friend", opponent="Nobody")


CASES = [
    ("PLAYERS", "PLAYERS_PER_BROWSER", forgetting_logins(lambda person: person.api("me"))),
    (
        "SIGN_UPS",
        "SIGN_UPS_PER_BROWSER",
        forgetting_logins(lambda person: person.try_sign_up(f"Pupil {next(_numbers)}")),
    ),
    ("GAMES", "GAMES_PER_PLAYER", lambda person: person.api("games", mode="local")),
    ("GAMES", "CHALLENGES_PER_PLAYER", challenge),
    ("POLLS", "POLLS_PER_BROWSER", lambda person: person.api("poll", topics=[])),
    ("POLLS", "POLLS_PER_BROWSER", get("/api/lobby")),
    ("POLLS", "POLLS_PER_BROWSER", get("/api/events/NOSUCH")),
    ("POLLS", "MESSAGES_PER_PLAYER", send("ping")),
    ("POLLS", "PHRASES_PER_PLAYER", send("say", phrase="hello")),
    ("ANALYSES", "ANALYSES_PER_BROWSER", get("/api/analysis")),
    ("ANALYSES", "MISSED_WINS_PER_PLAYER", get("/api/puzzles/missed")),
    ("EVENTS", "EVENTS_PER_PLAYER", lambda person: person.api("events", kind="class")),
    ("WRONG_CODES", "WRONG_CODES_PER_BROWSER", get("/api/events/NOSUCH")),
    ("PREVIEWS", "PREVIEWS_PER_BROWSER", get("/g/{game}/preview.png")),
    ("REPORTS", "REPORTS_PER_PLAYER", lambda person: person.api("reports", game="x")),
    ("WRONG_PASSWORDS", "WRONG_PASSWORDS_PER_BROWSER", guess("Name {}")),
    ("RESETS", "RESETS_PER_BROWSER", reset("a{}@example.org")),
]


def lower(monkeypatch, name, most):
    monkeypatch.setattr(limits, name, getattr(limits, name)._replace(most=most))


@pytest.mark.parametrize(("kind", "own", "attempt"), CASES, ids=[case[1] for case in CASES])
def test_what_a_players_own_limit_refuses_costs_the_address_nothing(
    monkeypatch, kind, own, attempt
):
    rude, classmate = in_a_browser(), in_a_browser()
    for person in (rude, classmate) if kind not in ("PLAYERS", "SIGN_UPS") else ():
        person.game = person.as_guest().ended_streak(0)
    cache.clear()
    lower(monkeypatch, own, 2)
    lower(monkeypatch, f"{kind}_PER_ADDRESS", 3)
    assert [attempt(rude).status_code == 429 for _ in range(5)] == [False] * 2 + [True] * 3
    assert [attempt(classmate).status_code == 429 for _ in range(2)] == [False, True]


@pytest.mark.parametrize(
    ("kind", "own", "attempt"),
    [("RESETS", "RESETS_PER_EMAIL", reset), ("WRONG_PASSWORDS", "WRONG_PASSWORDS_PER_NAME", guess)],
)
def test_an_address_and_the_account_that_it_tries_cannot_use_each_other_up(
    monkeypatch, kind, own, attempt
):
    lower(monkeypatch, own, 1)
    lower(monkeypatch, f"{kind}_PER_ADDRESS", 2)
    tried = ("a", "a", "a", "b", "c")
    refused = [attempt(f"{each}@example.org")(Person()).status_code == 429 for each in tried]
    assert refused == [False, True, True, False, True]
    assert attempt("c@example.org")(Person(REMOTE_ADDR="127.0.0.2")).status_code != 429


def test_every_limit_on_an_address_has_one_on_a_player_that_leaves_half_of_it():
    kinds = {name.removesuffix("_PER_ADDRESS") for name in vars(limits) if "_PER_ADDRESS" in name}
    assert kinds == {"SOCKETS", *(kind for kind, _, _ in CASES)}
    for kind in kinds:
        shared = getattr(limits, f"{kind}_PER_ADDRESS")
        own = getattr(limits, f"{kind}_PER_BROWSER", None) or getattr(limits, f"{kind}_PER_PLAYER")
        assert own.most * max(1, shared.seconds / own.seconds) <= shared.most / 2, kind
