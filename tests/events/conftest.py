import pytest

from game.events.formats import FORMATS
from game.live.clock import service_clock


@pytest.fixture
def wait(monkeypatch):
    """Moves the service clock on, without an outage."""
    ahead = [0]
    for reading in ("now", "reading", "at_most"):
        real = getattr(service_clock, reading)
        monkeypatch.setattr(service_clock, reading, lambda real=real: real() + ahead[0])

    def wait(seconds):
        ahead[0] += seconds * 1000

    return wait


@pytest.fixture
def small_class(monkeypatch):
    monkeypatch.setattr(FORMATS["class"], "most_members", 2)
