"""The staff pages say what is stored in plain words."""

import pytest
from django.utils.html import strip_tags

from game.models import Entry, Ruling
from tests.support.people import Person, new_moderator

pytestmark = pytest.mark.django_db


def words(person, path):
    return " ".join(strip_tags(person.text(path)).split())


def test_a_ban_for_good_has_no_date_and_its_undoing_names_it():
    moderator, ada = new_moderator(), Person().as_guest("Ada").player
    moderator.rule("ban", ada, length="for-good")
    for path in ("/admin/game/player/", f"/admin/game/player/{ada.pk}/change/"):
        assert "Banned for good" in words(moderator, path)
        assert "9000" not in words(moderator, path)
    moderator.rule("undo", Ruling.objects.get())
    log = words(moderator, "/admin/game/ruling/")
    assert "Undid: Banned for good (by Mo," in log
    assert "Banned for good Undone" in log


@pytest.mark.parametrize(
    ("hard", "found", "surprise", "said"),
    [
        (0, 0, 0, "No hard wins came up"),
        (1, 0, 0, "Found 0 of 1 hard win. Luck often does as well."),
        (9, 8, 3, "Found 8 of 9 hard wins. Luck does as well 1 in 1,000 times."),
    ],
)
def test_an_entrys_evidence(hard, found, surprise, said):
    moderator, entry = new_moderator(), Person().as_guest().saved_streak(1)
    Entry.objects.update(hard_positions=hard, hard_finds=found, surprise=surprise)
    assert said in words(moderator, f"/admin/game/player/{entry.player_id}/change/")
    assert "1 in 1 " not in words(moderator, "/admin/game/entry/")
