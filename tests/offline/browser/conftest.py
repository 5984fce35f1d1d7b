import pytest

from tests.support.networks import UnreliableLine


@pytest.fixture
def line(server):
    line = UnreliableLine(server)
    yield line
    line.state = "down"
    line.close()
