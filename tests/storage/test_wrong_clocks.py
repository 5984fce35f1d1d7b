"""A clock that is wrong loses nothing, and a long break still ends in the clean-up."""

import time
from datetime import timedelta

import pytest
from django.utils import timezone

from game.events.actions.control import follow_the_clock
from game.events.queries import events_due
from game.live import news
from game.live.clock import ServiceClock, service_clock
from game.models import Event, Game, Heartbeat, Login, Player
from game.site import daily_backups, runner
from tests.support.people import Person

pytestmark = pytest.mark.django_db

DAY = 24 * 3600


@pytest.fixture
def set_clock(monkeypatch):
    """To so many days from the true date, as if the site then started."""
    real_now, ahead = timezone.now, [0]
    monkeypatch.setattr(timezone, "now", lambda: real_now() + timedelta(seconds=ahead[0]))
    monkeypatch.setattr("game.live.clock._wall_time", lambda: int((time.time() + ahead[0]) * 1000))
    for name in ("_beat_at", "downtime"):
        monkeypatch.setattr(service_clock, name, 0)
    service_clock.now()

    def set_to(days):
        ahead[0] = days * DAY
        service_clock.now()

    return set_to


@pytest.fixture
def backups(data_dir, monkeypatch):
    """Stands in for the backup's process. Each file holds how many events there then were."""

    def make(file, *_arguments):
        file.parent.mkdir(exist_ok=True)
        file.write_text(file.read_text() if file.exists() else str(Event.objects.count()))
        return ""

    monkeypatch.setattr(daily_backups, "_make", make)
    monkeypatch.setattr(daily_backups, "_problem", "")
    monkeypatch.setattr(runner, "_BREATHER_SECONDS", 0)
    return data_dir / "backups"


@pytest.fixture
def serve_on(set_clock, backups):
    def serve(*days):
        for day in days:
            set_clock(day)
            runner.back_up_then_clean_up()

    return serve


@pytest.fixture
def teacher(set_clock):
    teacher = Person().as_guest("Teacher")
    teacher.api("games", mode="local")
    teacher.api("events", kind="class")
    return teacher


def stored():
    return [model.objects.count() for model in (Event, Player, Login, Game)]


@pytest.mark.parametrize(
    "days", [(100,), (400, 400, 401, 403, 406), (400, 100), (-9000,), (-9000, 400), (50, 100)]
)
def test_a_wrong_clock_that_is_put_right_within_a_week_loses_nothing(serve_on, teacher, days):
    serve_on(*days)
    assert teacher.get("/profile").status_code == 200 and teacher.player.name == "Teacher"
    serve_on(0, 1, 8, 9)
    assert stored() == [1, 1, 1, 1]


def test_a_date_that_holds_is_believed_and_a_copy_comes_first(serve_on, teacher, backups, settings):
    settings.DAILY_BACKUPS = 0
    serve_on(400)
    assert [file.read_text() for file in backups.glob("safety-copy-after-break-*")] == ["1"]
    serve_on(402, 404, 406)
    assert stored() == [1, 1, 1, 1]
    serve_on(408)
    assert stored() == [0, 0, 0, 0] and teacher.player is None


def test_nothing_is_deleted_after_a_gap_while_no_copy_can_be_made(serve_on, teacher, monkeypatch):
    monkeypatch.setattr(daily_backups, "_make", lambda *_: "The disk is full")
    serve_on(400, 402, 404, 406, 408, 410)
    assert stored() == [1, 1, 1, 1]


def test_a_laptop_that_is_used_once_a_month_cleans_up_at_the_next_use(serve_on, teacher):
    serve_on(31, 62, 93)
    assert Event.objects.exists()
    serve_on(124)
    assert not Event.objects.exists()


def test_a_site_that_runs_daily_cleans_up_on_time_after_its_backup(serve_on, teacher, backups):
    Event.objects.update(created_at=timezone.now() - timedelta(days=88.5))
    serve_on(1)
    assert Event.objects.exists()
    serve_on(2)
    assert not Event.objects.exists()
    assert [file.read_text() for file in backups.glob("*")] == ["1", "1"]


@pytest.mark.parametrize(("kind", "left"), [("class", 120), ("arena", 20)])
def test_putting_a_slow_clock_right_ends_no_event(set_clock, kind, left):
    set_clock(-3)
    host = Person().as_guest()
    code = host.api("events", kind=kind).json()["code"]
    host.api(f"events/{code}/control", do="start")
    set_clock(0)
    for minutes, status in ((0, "running"), (left - 5, "running"), (left + 5, "ended")):
        # The heartbeat sees these minutes pass.
        Heartbeat.objects.update(wall_time=(time.time() + minutes * 60) * 1000)
        set_clock(minutes * 60 / DAY)
        follow_the_clock(code)
        assert Event.objects.get().status == status


def test_a_clock_that_is_far_ahead_does_not_start_a_coming_arena(set_clock):
    starts_at = (timezone.now() + timedelta(days=1)).isoformat()
    code = Person().as_guest().api("events", kind="arena", starts_at=starts_at).json()["code"]
    set_clock(100)
    assert events_due() == []
    set_clock(0)
    set_clock(1.01)
    assert events_due() == [(code, True)]


def test_sockets_are_checked_again_after_another_clock_is_restored(
    monkeypatch, django_capture_on_commit_callbacks
):
    clock, told = ServiceClock(), []
    monkeypatch.setattr(news, "_outlet", told.append)
    with django_capture_on_commit_callbacks(execute=True):
        clock.beat()
        Heartbeat.objects.update(downtime=clock.downtime + 3_600_000)
        clock.beat()
    assert told == [news.NewsMissed()]
