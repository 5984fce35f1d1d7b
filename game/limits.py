"""The released path of `game.common.limits`."""

from game.common.limits import *  # noqa: F403
