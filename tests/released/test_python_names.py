"""The Python names that the releases' documentation shows. All others may change."""

import inspect
from importlib import import_module

import pytest

from game import limits
from game.common.refusal import Refusal

LIMITS = """
ANALYSES_PER_ADDRESS ANALYSES_PER_BROWSER BLOCKS_PER_PLAYER CHALLENGES_PER_PLAYER
DOWNLOADS_PER_PLAYER EVENTS_PER_ADDRESS EVENTS_PER_PLAYER EVENT_REQUESTS_PER_PLAYER
GAMES_PER_ADDRESS GAMES_PER_PLAYER HINTS_PER_PLAYER MESSAGES_PER_PLAYER MISSED_WINS_PER_PLAYER
PHRASES_PER_PLAYER PLAYERS_PER_ADDRESS PLAYERS_PER_BROWSER POLLS_PER_ADDRESS POLLS_PER_BROWSER
PREVIEWS_PER_ADDRESS PREVIEWS_PER_BROWSER PROGRESS_PER_PLAYER RENAMES_PER_PLAYER
REPORTS_PER_ADDRESS REPORTS_PER_PLAYER RESETS_PER_ADDRESS RESETS_PER_BROWSER RESETS_PER_EMAIL
SAVES_PER_PLAYER SEEKS_PER_PLAYER SIGN_UPS_PER_ADDRESS SIGN_UPS_PER_BROWSER SOCKETS_PER_ADDRESS
SOCKETS_PER_BROWSER TOKENS_PER_PLAYER WRONG_CODES_PER_ADDRESS WRONG_CODES_PER_BROWSER
WRONG_PASSWORDS_PER_ADDRESS WRONG_PASSWORDS_PER_BROWSER WRONG_PASSWORDS_PER_NAME
WRONG_PASSWORDS_PER_NAME_AND_ADDRESS
"""


def test_every_documented_limit_is_in_game_limits():
    for name in LIMITS.split():
        limit = getattr(limits, name)
        assert limit.most > 0 and limit.seconds > 0, name


def test_the_search_takes_the_documented_arguments():
    search = import_module("game.sim.search")
    inspect.signature(search.prepare).bind(cache_dir="folder")
    inspect.signature(search.large_board_move).bind(position=0, level="hard", rng=0, seconds=1)
    assert next(iter(inspect.signature(search.large_board_move).parameters)) == "position"


def test_clean_name_tidies_or_refuses():
    clean_name = import_module("game.names.rules").clean_name
    assert clean_name("  Zoe\u0308  Ball ") == "Zoë Ball"
    with pytest.raises(Refusal):
        clean_name("M0derator")
