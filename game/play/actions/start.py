"""Starting and joining games."""

from functools import partial

from django.db import IntegrityError, transaction

from game.live.clock import service_clock
from game.models import Player
from game.play.actions.change import change_game, insert_game, system_random
from game.play.queries.fair_play import require_fair_play
from game.play.queries.streaks import running_streak
from game.referee import seating
from game.referee.match import Match, Mode, TimeControl
from game.sim.opponents import Level
from game.sim.position import Position
from game.sim.variants import CLASSIC, TWO_LINES


def continue_streak(player: Player) -> Match:
    """The player's unfinished streak game, or else the first of a new streak."""
    if running := running_streak(player.pk):
        return running
    try:
        with transaction.atomic():
            return start_game(player, "streak", Position.start(CLASSIC), seat=0)
    except IntegrityError:
        # Another tab started one at the same moment.
        if running := running_streak(player.pk):
            return running
        raise


def start_game(
    player: Player,
    mode: Mode,
    position: Position,
    *,
    seat: int | None = None,
    level: Level = "medium",
    control: TimeControl | None = None,
    ai_seats: frozenset[int] = frozenset(),
) -> Match:
    if position.moves:
        require_fair_play(player.pk, position)
    if seat is None and mode == "practice" and position.variant is TWO_LINES:
        seat = 1
    if seat is None:
        seat = system_random.choice(sorted(set(range(position.variant.seats)) - ai_seats))
    now = service_clock.now()
    match = seating.set_up(
        now,
        mode=mode,
        position=position,
        host=player.as_seat(),
        seat=seat,
        level=level,
        control=control,
        ai_seats=ai_seats,
    )
    return insert_game(match, now)


def join_game(player: Player, game_id: str) -> Match:
    return change_game(game_id, partial(seating.join, guest=player.as_seat()))
