import pytest

from game.live.clock import RECONNECT_GRACE_MS, REST_SECONDS, ServiceClock

pytestmark = pytest.mark.django_db


@pytest.fixture
def wall(monkeypatch):
    now = [1_000_000]
    monkeypatch.setattr("game.live.clock._wall_time", lambda: now[0])
    return now


def test_an_outage_is_credited_once_however_many_processes_notice(wall):
    one, two = ServiceClock(), ServiceClock()
    before = one.now()
    wall[0] += 60_000
    assert one.now() == two.now() == before - RECONNECT_GRACE_MS


def test_time_runs_while_any_process_beats(wall):
    silent, beating = ServiceClock(), ServiceClock()
    before = silent.now()
    for _ in range(10):
        wall[0] += 1_000
        beating.keep_up(after_failure=False)
    assert silent.now() == before + 10_000


def test_a_short_silence_is_credited_if_the_database_had_failed(wall):
    clock = ServiceClock()
    before = clock.now()
    wall[0] += 1_000
    clock.keep_up(after_failure=True)
    assert clock.now() == before - RECONNECT_GRACE_MS


def test_time_goes_on_when_the_wall_clock_is_set_back(wall):
    wall[0] = 10_000_000
    one, two = ServiceClock(), ServiceClock()
    before = one.now()
    two.now()
    wall[0] -= 3_600_000
    assert one.reading() == one.at_most() == before
    assert one.now() == two.now() == before
    wall[0] += 1_000
    one.keep_up(after_failure=False)
    assert one.now() == two.now() == before + 1_000
    wall[0] += 60_000
    assert one.now() == before + 1_000 - RECONNECT_GRACE_MS


def test_a_clock_set_back_while_the_site_was_down_costs_no_time(wall):
    before = ServiceClock().now()
    wall[0] -= 500_000
    assert ServiceClock().now() == before


def test_a_machine_whose_clock_lags_a_little_changes_nothing(wall):
    ahead = ServiceClock()
    before = ahead.now()
    wall[0] -= 300
    ServiceClock().now()
    wall[0] += 800
    ahead.keep_up(after_failure=False)
    assert ahead.now() == before + 500


def resting_clock():
    clock = ServiceClock()
    clock.beat()
    clock.may_rest = True
    clock.keep_up(after_failure=False)
    return clock


def test_a_rest_is_no_outage_to_any_running_process(wall):
    one, two = resting_clock(), resting_clock()
    before = one.now()
    for clock in (one, two, two, one):
        wall[0] += REST_SECONDS * 1000
        clock.keep_up(after_failure=False)
    wall[0] += 20_000
    assert one.reading() == two.now() == before + 4 * REST_SECONDS * 1000 + 20_000


@pytest.mark.parametrize("how", ["restart", "failure", "long sleep", "after waking"])
def test_an_outage_during_or_after_a_rest_is_credited(wall, how):
    clock = resting_clock()
    before = clock.now()
    if how == "after waking":
        clock.may_rest = False
        clock.keep_up(after_failure=False)
    wall[0] += 2000 * REST_SECONDS if how == "long sleep" else 5_000
    if how == "restart":
        clock = ServiceClock()
    clock.keep_up(after_failure=how == "failure")
    assert clock.now() == before - RECONNECT_GRACE_MS
