import os
import time

import pytest
from django.core.management import CommandError
from django.utils import timezone

from game.site.backup_folder import delete_old_safety_copies, safety_copy, todays_backup

DAY = 24 * 3600

pytestmark = pytest.mark.not_repeated


@pytest.fixture
def folder(data_dir):
    (data_dir / "backups").mkdir()
    return data_dir / "backups"


def make_daily(folder, *days):
    for day in days:
        (folder / f"sixdots-{day}.sqlite3").write_text("old")


def other_days(folder):
    return sorted(file.name[8:18] for file in folder.glob("sixdots-*") if file != todays_backup())


def test_backups_dated_by_a_wrong_clock_push_out_no_real_one(run, folder, settings):
    settings.DAILY_BACKUPS = 3
    make_daily(folder, "2020-01-01", "2020-01-02", "2020-01-03", "2931-01-01", "2931-01-02")
    run("daily_backup")
    assert other_days(folder) == ["2020-01-02", "2020-01-03"] and todays_backup().exists()


def test_a_slow_clock_costs_only_the_oldest(run, folder, settings):
    settings.DAILY_BACKUPS = 3
    make_daily(folder, "2931-01-01", "2931-01-02", "2931-01-03")
    run("daily_backup")
    assert other_days(folder) == ["2931-01-02", "2931-01-03"] and todays_backup().exists()


def test_old_backups_go_only_once_a_new_one_is_whole(run, folder, settings, monkeypatch):
    def fill_the_disk(_descriptor):
        raise OSError("No space left on device")

    settings.DAILY_BACKUPS = 1
    make_daily(folder, "2020-01-01")
    monkeypatch.setattr(os, "fsync", fill_the_disk)
    with pytest.raises(CommandError, match="No space left"):
        run("daily_backup")
    assert [file.name for file in folder.glob("s*")] == ["sixdots-2020-01-01.sqlite3"]


def test_a_safety_copy_lasts_a_month_even_if_a_wrong_clock_dated_it(folder):
    files = {-31: safety_copy("old"), -29: safety_copy("new"), 900: safety_copy("ahead")}
    files[-400] = folder / "by-hand.sqlite3"
    for days, file in files.items():
        file.touch()
        os.utime(file, (time.time() + days * DAY,) * 2)
    delete_old_safety_copies(timezone.now())
    assert [days for days, file in files.items() if file.exists()] == [-29, 900, -400]
    assert files[900].stat().st_mtime <= time.time()
