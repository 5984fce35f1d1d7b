import pytest

from tests.events.conftest import wait
from tests.support.people import Person

__all__ = ["wait"]


@pytest.fixture
def ada(db):
    return Person().signed_up("Ada")


@pytest.fixture
def bo(db):
    return Person().signed_up("Bo")
