"""The seam: a format that the site does not have is one small class."""

from itertools import combinations

import pytest

from game.events.actions.control import follow_the_clock
from game.events.formats import FORMATS
from game.events.formats.base import Format
from game.events.places import meetings_of
from game.events.queries import events_due
from game.models import Event, Game, Pairing
from tests.events.classroom import Classroom

pytestmark = pytest.mark.django_db


class EveryoneOnce(Format):
    """Each two play a match of two games, whether or not they are there."""

    label = default_name = end_label = "Everyone once"
    most_members = 20

    def terms(self, event, *, against_ai):
        return super().terms(event, against_ai=against_ai)._replace(games=2)

    def pair(self, event, places):
        met = meetings_of([each.id for each in places])
        free = [each for each in places if not each.game]
        unmet = [
            (one, other)
            for one, other in combinations(free, 2)
            if all(each.opponent != other.id for each in met[one.id])
        ]
        return unmet[:1]

    def is_over(self, event):
        count = event.members.count()
        is_all_paired = event.pairings.count() == count * (count - 1) // 2
        return is_all_paired and not event.members.exclude(game="").exists()


def test_a_new_format_pairs_scores_and_ends_by_its_own_rules(monkeypatch):
    monkeypatch.setitem(FORMATS, "everyone-once", EveryoneOnce())
    room = Classroom("Ada", "Bo", "Cy")
    Event.objects.update(kind="everyone-once")
    room.control("start")
    for first, second in (("Ada", "Bo"), ("Ada", "Cy"), ("Bo", "Cy")):
        assert events_due() == [(room.code, False)]
        assert room.pair() == [(first, second)]
        for starter in (first, second):
            assert room.to_move(first) == starter
            room.lose(second)
    assert events_due() == [(room.code, True)]
    follow_the_clock(room.code)
    assert room.state()["status"] == "ended"
    assert room.scores() == {"Ada": (4, 0), "Bo": (2, 2), "Cy": (0, 4)}
    series = Pairing.objects.values_list("first_game", flat=True)
    assert [Game.objects.filter(series=each).count() for each in series] == [2, 2, 2]
    for path in ("wall", "results"):
        assert "Points" in room.host.text(f"/j/{room.code}/{path}")
