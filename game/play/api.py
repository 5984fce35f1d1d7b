"""Starting, reading, joining and playing games over HTTP, and asking for a hint."""

from typing import Any, get_args

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Query, Router
from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from game import limits
from game.common.refusal import Refusal
from game.common.shared_limits import network_of, spend_poll
from game.common.slow_queue import seconds_since_queued, slow
from game.live.attend import attend_by_request
from game.live.clock import service_clock
from game.live.news import tell_after_commit
from game.live.presence import presence_in
from game.live.wire import MAX_MESSAGE_BYTES
from game.models.attendance import BOT_ONLINE
from game.play.actions.change import change_game, current_match
from game.play.actions.respond import apply_message, gesture_for
from game.play.actions.start import continue_streak, join_game, start_game
from game.play.actions.store import system_random
from game.play.exact import refuse_until, require_table
from game.play.hints import exact_hint, searched_hint
from game.play.messages import Message, PickMessage, SayMessage, parse_message
from game.play.new_game import GameRequest, control_of, opening_of, terms_of
from game.play.own_state import OwnState, own_state
from game.play.queries.fair_play import require_fair_play
from game.play.queries.games import finished_games_of, page_of_matches
from game.play.queries.opponents import opponent_named
from game.play.queries.reach import may_see, within_reach
from game.play.queries.waiting import read_waiting
from game.play.state import PresenceState, State, presence_state, state_for
from game.play.thinker import Thinker
from game.play.topics import GAMES
from game.play.visible import visible_match
from game.players.actor import acting_player, actor_of, current_player_id
from game.referee.match import Match
from game.referee.turns import note_hint, require_turn
from game.sim.solver import Outcome

router = Router(tags=["games"])


class Hint(BaseModel):
    ply: int
    line: tuple[int, int]
    colour: int
    wins: bool | None
    outcome: Outcome | None


class PageQuery(BaseModel):
    page: int = Field(1, ge=1, le=100_000)


class GamesPage(TypedDict):
    games: list[State]
    pages: int


_MESSAGE_SCHEMA = {"oneOf": [shape.model_json_schema() for shape in get_args(Message)]}
_MESSAGE_BODY = {"required": True, "content": {"application/json": {"schema": _MESSAGE_SCHEMA}}}


def _state(request: HttpRequest, match: Match) -> State:
    return state_for(match, service_clock.reading(), current_player_id(request))


def _spend_message(player: int, message: Message) -> None:
    limits.MESSAGES_PER_PLAYER.spend(player)
    if message.type == "say":
        limits.PHRASES_PER_PLAYER.spend(player)
    elif message.type == "rematch":
        limits.GAMES_PER_PLAYER.spend(player)


@router.post("/games", response=State)
def create_game(request: HttpRequest, body: GameRequest) -> State:
    """Starts a game, or answers the asker's running streak game."""
    terms, position = terms_of(body), opening_of(body)
    player = acting_player(request)
    limits.GAMES_PER_PLAYER.spend(player.pk)
    if body.opponent:
        limits.CHALLENGES_PER_PLAYER.spend(player.pk)
    limits.GAMES_PER_ADDRESS.spend(network_of(request))
    if terms.streak:
        match = continue_streak(player)
    else:
        match = start_game(
            player,
            body.mode,
            position,
            terms=terms,
            seat=body.seat,
            level=body.level,
            control=control_of(body),
            ai_seats=frozenset(body.ai_seats),
            opponent=None if body.opponent is None else opponent_named(body.opponent, player),
            key=body.key,
        )
    return state_for(match, service_clock.reading(), player.pk)


@router.get("/games", response=OwnState)
def read_own_games(request: HttpRequest) -> OwnState:
    """Up to 300 of the asker's unfinished games and challenges, first those that wait on them.

    `rematches` are the ended friend games whose offer waits on them. It is left out when empty, as
    are `waiting` and `seek`.
    """
    actor = actor_of(request)
    if (player := actor.player) is None:
        return {"games": []}
    attend_by_request(str(player.pk), [BOT_ONLINE] if player.is_bot and actor.attends else [])
    return own_state(read_waiting([player.pk])[player.pk], service_clock.reading(), player.pk)


@router.get("/me/games", response=GamesPage)
@slow("study")
def read_finished_games(request: HttpRequest, query: Query[PageQuery]) -> GamesPage:
    """The asker's finished games, newest first and 50 to a page.

    Those of a class that has removed them are left out.
    """
    spend_poll(request)
    player = current_player_id(request)
    matches, pages = page_of_matches(finished_games_of(player or 0), query.page)
    shown = [_state(request, match) for match in matches if may_see(match, player)]
    return {"games": shown, "pages": pages}


@router.get("/games/{game_id}", response=State)
def read_game(request: HttpRequest, game_id: str) -> State:
    """The state, as the game's socket sends it."""
    return _state(request, visible_match(request, game_id))


@router.get("/games/{game_id}/presence", response=PresenceState)
def read_presence(request: HttpRequest, game_id: str) -> PresenceState:
    """The socket's `presence` message."""
    match, now = visible_match(request, game_id), service_clock.reading()
    return presence_state(match, presence_in([match.id], now)[match.id], now)


@router.post("/games/{game_id}/join", response=State)
def join(request: HttpRequest, game_id: str, any_board: bool = False) -> State:
    """Takes an open seat unless the asker has one, or is refused as `full`.

    This accepts a challenge. A bot needs `any_board` on a board that has no name of its own.
    """
    player = acting_player(request)
    match = join_game(player, game_id, any_board=any_board)
    return state_for(match, service_clock.reading(), player.pk)


@router.post(
    "/games/{game_id}/messages",
    response=State,
    openapi_extra={"requestBody": _MESSAGE_BODY},
)
def send_message(request: HttpRequest, game_id: str) -> State:
    """Takes what the game's socket takes, and counts the sender as present for 15 s."""
    if len(request.body) > MAX_MESSAGE_BYTES:
        raise Refusal("too_large")
    arrived_at = service_clock.at_most()
    message, actor = parse_message(request.body), actor_of(request)
    if actor.id is not None:
        _spend_message(actor.id, message)
    spend_poll(request)
    match = visible_match(request, game_id)
    if actor.id is not None and match.terms.presence:
        is_hidden = message.type == "ping" and message.hidden
        attend_by_request(match.id, GAMES.with_hidden(match.seats_of(actor.id), is_hidden))
    if message.type == "ping":
        return _state(request, match)
    if actor.id is None:
        raise Refusal("not_seated")
    if not isinstance(message, PickMessage | SayMessage):
        match = apply_message(match, message, actor, arrived_at)
    elif gesture := gesture_for(match, message, actor):
        tell_after_commit(gesture if gesture.is_pick else within_reach(gesture, actor.id))
    return _state(request, match)


@router.get("/games/{game_id}/hint", response=Hint)
@slow("hints")
def hint(request: HttpRequest, game_id: str) -> dict[str, Any]:
    """The best line on the asker's turn in their practice game. What is not proved is null."""
    match, player = current_match(game_id), current_player_id(request)
    seats = match.require_seats(player)
    if not match.terms.hints:
        raise Refusal("not_allowed", _("Hints are for practice games only."))
    require_turn(match, seats)
    if match.variant.has_exact_analysis:
        require_table(request, match.variant)
    else:
        thinker: Thinker = request.scope["service"].thinker  # type: ignore[attr-defined]
        loading = thinker.load_search(match.variant)
        # On eight dots the search proves outcomes. On a large board it only tries harder.
        if not (loading.done() or match.variant.is_large):
            refuse_until(request, loading)
    limits.HINTS_PER_PLAYER.spend(str(player))
    position = match.position
    require_fair_play(player, position)
    if not match.is_assisted:
        change_game(match.id, note_hint, known=match)
    outcome: Outcome | None
    if match.variant.has_exact_analysis:
        (a, b, colour), outcome = exact_hint(position, system_random)
    else:
        (a, b, colour), outcome = searched_hint(position, system_random, seconds_since_queued())
    wins = None if outcome is None else outcome == "win"
    return {"ply": position.ply, "line": (a, b), "colour": colour, "wins": wins, "outcome": outcome}
