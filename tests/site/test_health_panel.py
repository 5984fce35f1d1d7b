import logging
import re
from datetime import timedelta

import pytest
from django.utils import timezone

from game.models import Game, OwedMail
from game.site import daily_backups, overview
from sixdots_site import __version__
from sixdots_site.logs import recent_errors
from tests.support.people import Person, new_moderator

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _fresh_site(settings, tmp_path, monkeypatch):
    settings.DATA_DIR = tmp_path
    monkeypatch.setattr(daily_backups, "_problem", "")
    monkeypatch.setattr(recent_errors, "_latest", [])
    overview._games_a_day.cache_clear()


def panel(moderator):
    section = moderator.text("/admin/").partition('id="health"')[2].partition("</section>")[0]
    return " ".join(re.sub(r"<[^>]+>", " ", section).split())


def test_the_panel_gives_the_version_mail_errors_and_games(settings):
    settings.CAN_SEND_MAIL, moderator, player = True, new_moderator(), Person().as_guest()
    for days_ago in (0, 0, 1, 7, None):
        game = Game.objects.filter(pk=player.api("games", mode="local").json()["id"])
        if days_ago is not None:
            game.update(moves="played", created_at=timezone.now() - timedelta(days_ago))
    Game.objects.update(status="finished", finished_at=timezone.now())
    OwedMail.objects.create(kind="reset", due_at=timezone.now(), problem="451 Try <later>")
    for _ in range(2):
        logging.getLogger("game").error("It broke with %s\nand a traceback", settings.SECRET_KEY)
    shown = panel(moderator)
    for part in (__version__, "None yet", "1 message is waiting.", "451 Try &lt;later&gt;"):
        assert part in shown
    assert shown.endswith("× 2 game It broke with [hidden]")
    assert re.findall(r"\d+ [A-Z][a-z]{2} (\d) ", shown) == list("2100000")


def test_a_failing_backup_is_in_the_moderators_header_until_one_is_made(tmp_path, monkeypatch):
    moderator, player = new_moderator(), Person().signed_up("Ada")
    monkeypatch.setenv("SIXDOTS_DATA_DIR", str(tmp_path))
    monkeypatch.delenv("DATABASE_URL", raising=False)
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "sixdots_site.settings")
    daily_backups.back_up_if_due()
    assert "Backups are failing" in moderator.text("/learn")
    assert "Backups are failing" not in player.text("/learn")
    assert "Backups are failing There is no" in panel(moderator)

    daily_backups.todays_backup().write_text("Another process made it")
    daily_backups.back_up_if_due()
    assert "Backups are failing" not in moderator.text("/admin/")
    assert "None yet" not in panel(moderator)
