"""What `GET /api/games` and the topic `me` send: a player's games, rematch offers and seek."""

from typing import NotRequired

from typing_extensions import TypedDict

from game.models import Seek
from game.play.state import State, state_for
from game.referee.match import Match
from game.sim.house_bots import nearest_house_bot

OFFER_BOT_AFTER_MS = 15_000


class BotOffer(TypedDict):
    name: str
    rating: int
    in_ms: int


class SeekState(TypedDict):
    id: int
    variant: str
    rated: bool
    waited_ms: int
    bot: BotOffer


class OwnState(TypedDict):
    games: list[State]
    rematches: NotRequired[list[State]]
    seek: NotRequired[SeekState]


def own_state(
    games: list[Match], rematches: list[Match], seek: Seek | None, now: int, player: int | None
) -> OwnState:
    state: OwnState = {"games": [state_for(match, now, player) for match in games]}
    if rematches:
        state["rematches"] = [state_for(match, now, player) for match in rematches]
    if seek:
        waited, bot = max(0, now - seek.since), nearest_house_bot(seek.rating, seek.variant)
        state["seek"] = {
            "id": seek.since,
            "variant": seek.variant,
            "rated": seek.is_rated,
            "waited_ms": waited,
            "bot": {
                "name": bot.name,
                "rating": bot.rating(seek.variant),
                "in_ms": max(0, OFFER_BOT_AFTER_MS - waited),
            },
        }
    return state
