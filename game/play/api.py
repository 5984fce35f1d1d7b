"""Starting, reading and joining games, and asking for a hint."""

from typing import Annotated, Any

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Router
from pydantic import BaseModel, Field

from game.common import limits
from game.common.refusal import Refusal
from game.common.shapes import VariantId, answers
from game.live.clock import service_clock
from game.play.actions.change import current_match, system_random
from game.play.actions.start import continue_streak, join_game, start_game
from game.play.queries.fair_play import require_fair_play
from game.play.state import State, state_for
from game.play.thinker import thinker
from game.players.actor import acting_player, current_player_id, network_of
from game.referee.match import Mode, TimeControl
from game.referee.turns import require_turn
from game.sim.opponents import Level
from game.sim.position import IllegalMove, Position
from game.sim.solver import solver_for
from game.sim.variants import BIG, VARIANTS

router = Router(tags=["games"])

SeatNumber = Annotated[int, Field(strict=True, ge=0, le=2)]
DotOrColour = Annotated[int, Field(strict=True, ge=0, lt=BIG.dots)]
MoveList = Annotated[list[DotOrColour], Field(min_length=2, max_length=3)]


class ClockRequest(BaseModel):
    seconds: int = Field(strict=True, ge=5, le=3600)
    increment: int = Field(0, strict=True, ge=0, le=180)


class GameRequest(BaseModel):
    mode: Mode
    variant: VariantId = "classic"
    level: Level = "medium"
    seat: SeatNumber | None = None
    clock: ClockRequest | None = None
    ai_seats: list[SeatNumber] = Field([], max_length=2)
    moves: list[MoveList] = Field([], max_length=len(BIG.lines))


class Hint(BaseModel):
    ply: int
    line: tuple[int, int]
    colour: int
    wins: bool | None


def _check(body: GameRequest) -> None:
    seats = VARIANTS[body.variant].seats
    problem = None
    if body.mode == "streak" and (body.variant != "classic" or body.seat):
        problem = _("A streak is always classic, and you always move first.")
    elif body.seat is not None and body.seat >= seats:
        problem = _("This variant has only seats 0 and 1.")
    elif body.clock and body.mode != "friend":
        problem = _("Only friend games have a clock.")
    elif body.moves and body.mode != "practice":
        problem = _("Only practice games can start from a position.")
    elif body.ai_seats and (seats < 3 or body.seat in body.ai_seats):
        problem = _("The AI can only be given other seats of a three-player game.")
    if problem:
        raise Refusal("bad_request", problem)


def _opening(body: GameRequest) -> Position:
    position = Position.start(VARIANTS[body.variant])
    for number, move in enumerate(body.moves, 1):
        try:
            position = position.play(*move)
        except IllegalMove:
            message = _("Move %(number)d cannot be played.") % {"number": number}
            raise Refusal("bad_request", message) from None
    if position.closed:
        raise Refusal("bad_request", _("That game is already over. Leave out its last move."))
    return position


@router.post("/games", response=answers(State))
def create_game(request: HttpRequest, body: GameRequest) -> State:
    _check(body)
    position = _opening(body)
    player = acting_player(request)
    limits.GAMES_PER_PLAYER.spend(player.pk)
    limits.GAMES_PER_ADDRESS.spend(network_of(request))
    if body.mode == "streak":
        match = continue_streak(player)
    else:
        match = start_game(
            player,
            body.mode,
            position,
            seat=body.seat,
            level=body.level,
            control=TimeControl(body.clock.seconds, body.clock.increment) if body.clock else None,
            ai_seats=frozenset(body.ai_seats),
        )
    return state_for(match, service_clock.reading(), player.pk)


@router.get("/games/{game_id}", response=answers(State))
def read_game(request: HttpRequest, game_id: str) -> State:
    match = current_match(game_id)
    return state_for(match, service_clock.reading(), current_player_id(request))


@router.post("/games/{game_id}/join", response=answers(State))
def join(request: HttpRequest, game_id: str) -> State:
    player = acting_player(request)
    return state_for(join_game(player, game_id), service_clock.reading(), player.pk)


@router.get("/games/{game_id}/hint", response=answers(Hint))
def hint(request: HttpRequest, game_id: str) -> dict[str, Any]:
    """The best line for the player to move in their own practice game."""
    match, player = current_match(game_id), current_player_id(request)
    seats = match.require_seats(player)
    if match.mode != "practice":
        raise Refusal("not_allowed", _("Hints are for practice games only."))
    require_turn(match, seats)
    limits.HINTS_PER_PLAYER.spend(str(player))
    position = match.position
    require_fair_play(player, position)
    if not match.variant.is_solved:
        a, b, colour = thinker.search(position, "hard").result()
        return {"ply": position.ply, "line": (a, b), "colour": colour, "wins": None}
    verdicts = solver_for(match.variant).analyse(position)
    best = max(verdicts.values(), key=lambda verdict: verdict.merit)
    line = system_random.choice([line for line, verdict in verdicts.items() if verdict == best])
    return {"ply": position.ply, "line": line, "colour": position.turn, "wins": best.wins}
