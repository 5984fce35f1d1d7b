"""One browser, used by several people in turn."""

import pytest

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


def test_signing_up_does_not_ask_a_guest_who_has_used_no_other_name():
    named, unnamed = Person().as_guest("ada"), Person()
    named.saved_streak(1, "ada"), unnamed.api("games", mode="streak")
    for person, name in ((named, "Ada"), (unnamed, "Bob")):
        guest = person.player
        assert (sign_up_on_the_page(person, name), person.player) == ("/profile", guest)


def test_another_name_is_no_way_out_of_a_bar(tablet):
    new_moderator().rule("bar", tablet.player)
    sign_up_on_the_page(tablet, "Cy")
    assert tablet.player.is_barred


@pytest.mark.parametrize(("rename", "shown"), [(True, "Cy"), (False, "Bob")])
def test_saving_renames_earlier_games_only_if_asked_to(tablet, rename, shown):
    game = tablet.ended_streak(3)
    assert tablet.get(f"/api/games/{game}/streak").json()["known_as"] == "Bob"
    assert tablet.api("hall-of-fame", game=game, name="Cy", rename=rename).json()["name"] == "Cy"
    assert tablet.player.name == shown
    assert board() == [(1, "Cy", 3), (2, "Bob", 2), (3, "ada", 1)]
