"""Pieces that the routes' schemas share."""

from collections.abc import Iterable
from typing import Annotated, Any

from ninja import Schema
from pydantic import ConfigDict, GetPydanticSchema
from pydantic_core import core_schema

from game.sim.variants import EXACT_VARIANTS, TWO_SEAT_VARIANTS, VARIANTS


def _one_of(choices: Iterable[str]) -> GetPydanticSchema:
    """Validates and is documented as a `Literal`, without the choices being written again."""
    return GetPydanticSchema(lambda _type, _handler: core_schema.literal_schema(list(choices)))


VariantId = Annotated[str, _one_of(VARIANTS)]
TwoSeatVariantId = Annotated[str, _one_of(TWO_SEAT_VARIANTS)]
ExactVariantId = Annotated[str, _one_of(EXACT_VARIANTS)]


class Problem(Schema):
    model_config = ConfigDict(extra="allow")

    code: str
    message: str


class Refused(Schema):
    error: Problem


def answers(shape: Any) -> dict[Any, Any]:
    """A route's responses: `shape`, or a refusal, whose other statuses the API's schema adds."""
    return {200: shape, 400: Refused}
