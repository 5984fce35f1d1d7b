"""The code on a pupil's card. Its length alone keeps it from being guessed: 21¹² is 7 × 10¹⁵."""

from django.utils.crypto import get_random_string

from game.events.codes import ALPHABET, code_characters
from game.models.group import CARD_LENGTH

_BLOCK = 4
SCANNED_LENGTH = CARD_LENGTH - _BLOCK
"""The QR code lacks the last block, since a shared device's history may keep its link."""


def new_card() -> str:
    return get_random_string(CARD_LENGTH, ALPHABET)


def as_printed(card: str) -> str:
    return "-".join(card[start : start + _BLOCK] for start in range(0, len(card), _BLOCK))


def read_card(typed: str) -> str:
    """As forgivingly as an event's code, or from the link in its QR code."""
    return code_characters(typed[-200:].rpartition("#")[2])
