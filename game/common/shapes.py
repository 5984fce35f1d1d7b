"""Pieces that the routes' schemas share."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import GetPydanticSchema
from pydantic_core import core_schema

from game.sim.variants import EXACT_VARIANTS, TWO_SEAT_VARIANTS, VARIANTS


def _one_of(choices: Iterable[str]) -> GetPydanticSchema:
    """Validates and is documented as a `Literal`, without the choices being written again."""
    return GetPydanticSchema(lambda _type, _handler: core_schema.literal_schema(list(choices)))


VariantId = Annotated[str, _one_of(VARIANTS)]
TwoSeatVariantId = Annotated[str, _one_of(TWO_SEAT_VARIANTS)]
ExactVariantId = Annotated[str, _one_of(EXACT_VARIANTS)]
