"""The six characters that lead to an event."""

import secrets

from django.utils.crypto import salted_hmac

from game.models.game import EVENT_CODE_LENGTH
from game.sim.notation import plain_characters

ALPHABET = "2346789CFHJKMNPQRTWXY"
"""No two look alike, and without vowels they spell no word."""

_ARABIC_KEYS = str.maketrans("ؤباتنةىحضقفصءغ", "CFHJKMNPQRTWXY")
"""What the keys of those letters type on an Arabic keyboard."""


def new_code(seed: str = "") -> str:
    """The same seed gives the same code, which nobody can work out from it."""
    digest = salted_hmac("event code", seed or secrets.token_hex(), algorithm="sha256").digest()
    return "".join(ALPHABET[byte % len(ALPHABET)] for byte in digest[:EVENT_CODE_LENGTH])


def read_code(typed: str) -> str:
    """In any case and with any spaces or punctuation, or at the end of a pasted link."""
    text = plain_characters(typed[-200:]).upper().split("/J/")[-1].split("?")[0]
    return code_characters(text)[: EVENT_CODE_LENGTH + 1]


def code_characters(typed: str) -> str:
    text = plain_characters(typed).upper().translate(_ARABIC_KEYS)
    return "".join(char for char in text if char.isalnum())
