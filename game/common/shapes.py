"""Pieces that the routes' schemas share."""

from typing import Any, Literal

from ninja import Schema
from pydantic import ConfigDict

VariantId = Literal["classic", "two-lines", "three-players", "shared-colours", "big"]


class Problem(Schema):
    model_config = ConfigDict(extra="allow")

    code: str
    message: str


class Refused(Schema):
    error: Problem


def answers(shape: Any) -> dict[Any, Any]:
    """A route's responses: `shape`, or a refusal."""
    return {200: shape, frozenset({400, 401, 403, 404, 409, 413, 429, 503}): Refused}
