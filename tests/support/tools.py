"""Programs that tests need, and what to do when one is missing."""

import os

import pytest


def require(found, what, how):
    """Returns `found`. Without it the test is skipped, or fails where skips are not allowed."""
    if not found:
        reason = f"{what} is missing: {how}"
        if os.environ.get("SIXDOTS_TEST_NO_SKIPS"):
            pytest.fail(reason)
        pytest.skip(reason)
    return found
