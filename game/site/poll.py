"""`POST /api/poll`: what `/ws/live` would send, for a page that gets no socket."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from ninja import Router
from pydantic import BaseModel, Field, StrictBool

from game.common.refusal import Refusal
from game.common.shared_limits import spend_poll
from game.live.attend import attend_by_request
from game.live.clock import service_clock
from game.live.topic import Address, address_of, read_for
from game.live.wire import error_message, topic_message
from game.players.actor import actor_of, asker_of, current_player_id
from game.site.live_socket import MOST_TOPICS, TopicNames
from game.site.topics import TOPICS

router = Router(tags=["topics"])


class PollRequest(BaseModel):
    topics: TopicNames
    seen: dict[str, str] = Field({}, max_length=MOST_TOPICS, description="Revisions by topic.")
    hidden: StrictBool = Field(False, description="Whether the asker's tab is out of sight.")


class Messages(BaseModel):
    messages: list[dict[str, Any]]


@router.post("/poll", response=Messages)
def poll(request: HttpRequest, body: PollRequest) -> HttpResponse:
    """A message for each topic whose revision is not the one seen."""
    spend_poll(request)
    player, now = current_player_id(request), service_clock.reading()
    addresses: dict[str, Address] = {}
    messages = []
    for name in dict.fromkeys(body.topics):
        try:
            addresses[name] = address_of(name, player, TOPICS)
        except Refusal as refusal:
            messages.append(error_message(refusal, "follow", topic=name))
    found = read_for(asker_of(request), list(addresses.values()))
    for name, (topic, key) in addresses.items():
        snapshot = found[topic, key]
        if isinstance(snapshot, Refusal):
            messages.append(error_message(snapshot, "follow", topic=name))
            continue
        if actor_of(request).attends:
            seats = topic.counted_as(snapshot, player, at_board=False)
            attend_by_request(key, topic.with_hidden(seats, body.hidden))
        if (revision := topic.revision_of(snapshot)) != body.seen.get(name):
            messages.append(topic_message(name, revision, topic.encoder(snapshot, now)(player)))
    return HttpResponse(f'{{"messages":[{",".join(messages)}]}}', content_type="application/json")
