"""One browser, used by several people in turn."""

import re

import pytest

from game.events.queries import hosted_by
from game.models import Game
from tests.support.people import Person, board, new_moderator

pytestmark = pytest.mark.django_db


@pytest.fixture
def tablet():
    tablet = Person().as_guest("Ada")
    tablet.saved_streak(1, "ada"), tablet.saved_streak(2, "Bob")
    return tablet


def sign_up_on_the_page(person, name):
    assert 'name="ask_first" value="True"' in person.text("/signup")
    return person.try_sign_up(name, ask_first="True").url


@pytest.mark.parametrize(
    ("answer", "rows", "games"),
    [
        ("yes", [(1, "Ada", 2)], 5),
        ("own", [(1, "Bob", 2), (2, "Ada", 1)], 2),
        ("no", [(1, "Bob", 2), (2, "ada", 1)], 0),
    ],
)
def test_signing_up_asks_before_it_renames_anyone(tablet, answer, rows, games):
    page = tablet.text(sign_up_on_the_page(tablet, "Ada"))
    assert "these names change" in page and "Only my own streaks" in page
    assert board() == [(1, "Bob", 2), (2, "ada", 1)]

    tablet.post("/account/bring", {"answer": answer})
    assert board() == rows
    assert Game.objects.filter(player0=tablet.player).count() == games


def test_signing_up_asks_whenever_there_is_anything_to_move_and_names_it():
    teacher, pupil, unnamed = Person(), Person(), Person()
    code = teacher.api("events", kind="class", name="7A maths").json()["code"]
    arena = Person().api("events", kind="arena", name="Lunch club").json()["code"]
    pupil.api(f"events/{arena}/join", name="Sam"), unnamed.api("games", mode="streak")
    for person, name, said in (
        (teacher, "Ada", "see all their names and results.*7A maths"),
        (pupil, "Sam", "take the guest’s place.*Lunch club"),
        (unnamed, "Bob", "Are these games yours"),
    ):
        assert re.search(said, person.text(sign_up_on_the_page(person, name)), re.DOTALL)
    assert not hosted_by(teacher.player.pk).exists()
    teacher.post("/account/bring", {"answer": "yes"})
    assert hosted_by(teacher.player.pk).get().code == code


def test_a_guest_with_nothing_to_move_is_not_asked():
    ada = Person().as_guest("Ada")
    guest = ada.player
    assert (sign_up_on_the_page(ada, "Ada"), ada.player) == ("/profile", guest)


def test_a_barred_guests_streaks_cannot_be_brought_without_the_bar(tablet):
    new_moderator().rule("bar", tablet.player)
    assert "Only my own" not in tablet.text(sign_up_on_the_page(tablet, "Ada"))
    tablet.post("/account/bring", {"answer": "own"})
    assert board() == []
    tablet.post("/account/bring", {"answer": "yes"})
    assert tablet.player.is_barred and board() == []


@pytest.mark.parametrize(("rename", "shown"), [(True, "Cy"), (False, "Bob")])
def test_saving_renames_earlier_games_only_if_asked_to(tablet, rename, shown):
    game = tablet.ended_streak(3)
    assert tablet.get(f"/api/games/{game}/streak").json()["known_as"] == "Bob"
    assert tablet.api("hall-of-fame", game=game, name="Cy", rename=rename).json()["name"] == "Cy"
    assert tablet.player.name == shown
    assert board() == [(1, "Cy", 3), (2, "Bob", 2), (3, "ada", 1)]
