"""What a client may send."""

from typing import Annotated, Literal

from django.utils.translation import gettext as _
from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from game.common.refusal import Refusal

MAX_MESSAGE_BYTES = 4096

Number = Annotated[int, Field(ge=0, le=1000)]
Phrase = Literal["hello", "good_luck", "nice_move", "oops", "good_game", "thanks"]


class _Strict(BaseModel):
    model_config = ConfigDict(strict=True)


class MoveMessage(_Strict):
    type: Literal["move"]
    ply: Number
    line: tuple[Number, Number]
    colour: Number | None = None


class PickMessage(_Strict):
    type: Literal["pick"]
    dot: Number | None


class UndoMessage(_Strict):
    type: Literal["undo"]
    ply: Number


class SeatAiMessage(_Strict):
    type: Literal["seat_ai"]
    seat: Number


class SayMessage(_Strict):
    type: Literal["say"]
    phrase: Phrase


class BareMessage(_Strict):
    type: Literal["ping", "resign", "rematch", "abort", "claim"]


Message = MoveMessage | PickMessage | UndoMessage | SeatAiMessage | SayMessage | BareMessage
_MESSAGE: TypeAdapter[Message] = TypeAdapter(Annotated[Message, Field(discriminator="type")])


def parse_message(text: str | None) -> Message:
    """`text` is None for a binary frame."""
    if text is None:
        raise Refusal("bad_message", _("Send JSON in a text frame, not a binary one."))
    try:
        return _MESSAGE.validate_json(text)
    except ValidationError as invalid:
        error = invalid.errors()[0]
        if len(error["loc"]) > 1:
            message = _("The field “%(field)s” is wrong: %(problem)s.")
            problem = {"field": error["loc"][1], "problem": error["msg"]}
            raise Refusal("bad_message", message % problem) from None
        raise Refusal("bad_message", _("Send a JSON object with a known “type”.")) from None
