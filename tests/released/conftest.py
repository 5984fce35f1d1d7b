from contextlib import ExitStack

import pytest

from tests.released.client import Visitor


@pytest.fixture
def visitor(site):
    """Makes a visitor of the module's `site`, with a login if one is given."""
    with ExitStack() as stack:
        yield lambda login=None: stack.enter_context(Visitor(site.url, login))
