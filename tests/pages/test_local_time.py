import re
from datetime import UTC, datetime, timedelta

import pytest
from django.conf import settings

from game.common.local_time import local_time
from game.models import Player
from game.players.queries.logins import ban_message
from game.templatetags.times import next_midnight


def test_a_moment_names_its_zone_until_the_browser_rewrites_it():
    assert local_time(datetime(2027, 1, 6, 1, 30, 5, 9, tzinfo=UTC), "moment") == (
        '<time datetime="2027-01-06T01:30:05+00:00">'
        '<local-time data-style="moment">6 Jan 2027, 01:30 UTC</local-time></time>'
    )


@pytest.mark.parametrize(("today", "monday"), [(3, 4), (4, 11), (6, 11)])
def test_days_and_weeks_turn_at_midnight_in_utc(monkeypatch, today, monday):
    monkeypatch.setattr("django.utils.timezone.now", lambda: datetime(2027, 1, today, tzinfo=UTC))
    assert next_midnight() == datetime(2027, 1, today + 1, tzinfo=UTC)
    assert next_midnight(on_monday=True) == datetime(2027, 1, monday, tzinfo=UTC)


def test_no_template_writes_a_date_in_the_servers_zone():
    templates = list(settings.TEMPLATES[0]["DIRS"][0].rglob("*.html"))
    in_servers_zone = re.compile(r"\|(date|time)\b|\{% now ")
    assert templates
    assert [path.name for path in templates if in_servers_zone.search(path.read_text())] == []


@pytest.mark.parametrize(("seconds", "left"), [(7 * 86_400 - 2, "1 week"), (20, "1 minute")])
def test_a_ban_is_told_by_the_time_left(seconds, left):
    player = Player(banned_until=datetime.now(UTC) + timedelta(seconds=seconds), ban_reason="Rude")
    assert f"Time left: {left}." in ban_message(player).replace("\xa0", " ")
