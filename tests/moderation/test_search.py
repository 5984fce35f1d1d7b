"""One search, for the Hall of Fame and the staff's lists."""

import pytest

from game.models import Player
from tests.support.people import Person, board, new_moderator

pytestmark = pytest.mark.django_db

FINDS = {
    "أحمد": ["احمد", "أَحْمَد", "احـمد"],
    "فاطمة": ["فاطمه"],
    "عبد الله ٣": ["عبدالله", "الله 3"],
    "علي": ["علی", "على"],
    "王小明": ["小明", "王 小明", "明"],
    "김민수Kim": ["민수", "kim"],
    "ann.lee": ["ann lee", "Ann-Lee", "annlee", "lee"],
    "José Straße": ["jose", "STRASSE", "ＪＯＳＥ"],
    "राहुल": ["राहु"],
}


def found_by(moderator, model, text):
    page = moderator.get(f"/admin/game/{model}/", {"q": text})
    return list(page.context["cl"].result_list)


def test_a_name_is_found_however_it_is_typed_and_no_other_is():
    moderator = new_moderator()
    for name in FINDS:
        Person().as_guest(name).saved_streak(1, name)
    for name, texts in FINDS.items():
        for text in (name, *texts):
            assert [row[1] for row in board(q=text)] == [name], text
            assert [player.name for player in found_by(moderator, "player", text)] == [name], text
    assert [entry.name for entry in found_by(moderator, "entry", "jose")] == ["José Straße"]
    assert board(q="-") == found_by(moderator, "player", "-") == []


def test_staff_search_reasons_and_the_middle_of_a_word():
    moderator, zoe = new_moderator(), Person().as_guest("xXZoëXx").player
    moderator.rule("bar", zoe, "Tricherie répétée")
    assert found_by(moderator, "player", "zoe") == [zoe]
    assert len(found_by(moderator, "ruling", "repetee zoe")) == 1


def test_a_search_with_too_many_matches_gives_the_newest_and_says_so(monkeypatch):
    monkeypatch.setattr("game.moderation.staff.lists.MOST_FOUND", 3)
    monkeypatch.setattr("game.moderation.staff.search._ROWS_AT_ONCE", 2)
    moderator = new_moderator()
    sams = [Player.objects.create(name=f"Sam {number}") for number in range(5)]
    assert found_by(moderator, "player", "sam") == sams[:1:-1]
    assert "Only the newest" in moderator.text("/admin/game/player/?q=sam")
    assert "Only the newest" not in moderator.text("/admin/game/player/?q=sam+1")
