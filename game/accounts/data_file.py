"""A player's data as one JSON file."""

from collections.abc import Iterator
from io import BytesIO

from django.core.serializers.json import DjangoJSONEncoder

from game.accounts.queries.personal_data import personal_data
from game.common.refusal import Refusal
from game.common.slow_queue import is_abandoned
from game.models import Player

_encode = DjangoJSONEncoder(ensure_ascii=False).encode


def data_file(player: Player) -> bytes:
    """Row by row: one call for all would hold every game in memory, and the GIL throughout."""
    file = BytesIO()
    for text in _pieces(player):
        if is_abandoned():
            raise Refusal("unavailable")
        file.write(text.encode())
    return file.getvalue()


def _pieces(player: Player) -> Iterator[str]:
    for number, (name, value) in enumerate(personal_data(player).items()):
        yield f"{', ' if number else '{'}{_encode(name)}: "
        if isinstance(value, list | Iterator):
            yield "["
            yield from (f"{', ' if index else ''}{_encode(row)}" for index, row in enumerate(value))
            yield "]"
        else:
            yield _encode(value)
    yield "}"
