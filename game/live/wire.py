"""What every socket's messages have in common."""

from typing import Any, Literal, TypeVar

from django.utils.translation import gettext as _
from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError
from pydantic_core import to_json

from game.common.refusal import Refusal

MAX_MESSAGE_BYTES = 4096

Parsed = TypeVar("Parsed")


class StrictMessage(BaseModel):
    model_config = ConfigDict(strict=True)


class PingMessage(StrictMessage):
    type: Literal["ping"]
    hidden: bool = False
    """Whether the sender's tab is out of sight."""


def parse(shapes: TypeAdapter[Parsed], text: str | bytes | None) -> Parsed:
    """`text` is None for a binary frame."""
    if text is None:
        raise Refusal("bad_message", _("Send JSON in a text frame, not a binary one."))
    try:
        return shapes.validate_json(text)
    except ValidationError as invalid:
        error = invalid.errors()[0]
        if len(error["loc"]) > 1:
            message = _("The field “%(field)s” is wrong: %(problem)s.")
            problem = {"field": error["loc"][1], "problem": error["msg"]}
            raise Refusal("bad_message", message % problem) from None
        raise Refusal("bad_message", _("Send a JSON object with a known “type”.")) from None


def encode(message: Any) -> str:
    return to_json(message).decode()


def with_field(encoded_object: str, name: str, encoded_value: str) -> str:
    """Adds to a JSON object without encoding all of it again."""
    return f'{encoded_object[:-1]},"{name}":{encoded_value}}}'


def error_message(refusal: Refusal, about: str | None, **more: str) -> str:
    return encode({"type": "error", **refusal.as_json(), "about": about, **more})


def topic_message(name: str, revision: str | None, state: str) -> str:
    head = encode({"type": "topic", "topic": name, "revision": revision})
    return with_field(head, "state", state)
