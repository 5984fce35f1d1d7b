"""What a client may send about a game."""

from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from game.live.wire import PingMessage, StrictMessage, parse

Number = Annotated[int, Field(ge=0, le=1000)]
Phrase = Literal["hello", "good_luck", "nice_move", "oops", "good_game", "thanks"]


class MoveMessage(StrictMessage):
    type: Literal["move"]
    ply: Number
    line: tuple[Number, Number]
    colour: Number | None = None
    revision: Annotated[int, Field(ge=0, lt=2**31)] | None = None


class PickMessage(StrictMessage):
    type: Literal["pick"]
    dot: Number | None


class UndoMessage(StrictMessage):
    type: Literal["undo"]
    ply: Number


class SeatAiMessage(StrictMessage):
    type: Literal["seat_ai", "unseat_ai"]
    seat: Number


class SayMessage(StrictMessage):
    type: Literal["say"]
    phrase: Phrase


class TakebackMessage(StrictMessage):
    type: Literal["takeback"]
    allow: bool | None = None


class BareMessage(StrictMessage):
    type: Literal["resign", "rematch", "abort", "claim", "decline", "seen"]


Message = (
    MoveMessage
    | PickMessage
    | UndoMessage
    | SeatAiMessage
    | SayMessage
    | TakebackMessage
    | PingMessage
    | BareMessage
)
_MESSAGE: TypeAdapter[Message] = TypeAdapter(Annotated[Message, Field(discriminator="type")])


def parse_message(text: str | bytes | None) -> Message:
    return parse(_MESSAGE, text)
