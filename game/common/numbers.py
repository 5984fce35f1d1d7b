"""Numbers from forms and addresses."""

_MAX_DIGITS = 15


def whole_number(text: str) -> int:
    """0 for anything but a number small enough for the database."""
    return int(text) if text.isdecimal() and len(text) <= _MAX_DIGITS else 0
