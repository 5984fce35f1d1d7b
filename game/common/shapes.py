"""Pieces that the routes' schemas share."""

from typing import Annotated

from pydantic import AfterValidator, Field
from pydantic_core import PydanticCustomError

from game.sim.variants import BOARDS, TWO_SEAT_VARIANTS, VARIANTS, BadVariant, variant_named


def _playable(name: str) -> str:
    """The variant's own id, which for `6-avoid-triangle` is `classic`."""
    try:
        return variant_named(name).id
    except BadVariant as bad:
        raise PydanticCustomError("variant", "{why}", {"why": str(bad).rstrip(".")}) from None


def _for_two(name: str) -> str:
    if variant_named(name).seats != 2:
        raise PydanticCustomError("variant", "It must be a game for two")
    return name


def _small(name: str) -> str:
    if name not in BOARDS:
        raise PydanticCustomError("variant", "It must be a board such as 7-avoid-triangle")
    return name


def _pooled(name: str) -> str:
    if name not in TWO_SEAT_VARIANTS:
        choices = {"choices": ", ".join(TWO_SEAT_VARIANTS)}
        raise PydanticCustomError("variant", "Only these are paired and rated: {choices}", choices)
    return name


_CHOICES = f"One of {', '.join(VARIANTS)}, or a board such as 7-avoid-triangle."
VariantId = Annotated[str, Field(max_length=40, description=_CHOICES), AfterValidator(_playable)]
TwoSeatBoardId = Annotated[VariantId, AfterValidator(_for_two)]
BoardId = Annotated[
    VariantId, Field(description="A board such as 7-avoid-triangle."), AfterValidator(_small)
]
TwoSeatVariantId = Annotated[
    VariantId, Field(description=f"One of {', '.join(TWO_SEAT_VARIANTS)}."), AfterValidator(_pooled)
]
"""Those of the lobby's pools and the ratings."""
