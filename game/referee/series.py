"""Games that follow one another: a streak, a match, or a run of rematches."""

from game.referee import clocks
from game.referee.match import OPEN_SEAT, Match
from game.sim.position import Position


def goes_on_after(game: Match) -> bool:
    """Whether the next game starts by itself, now that this one is over."""
    if game.terms.streak:
        return game.loser == 1
    was_played_out = game.status == "finished" and game.ended_by is None
    return was_played_out and game.terms.number < game.terms.games


def is_match_over(game: Match) -> bool:
    return game.is_over and not goes_on_after(game)


def match_score(finished: Match) -> tuple[float, ...]:
    """At the end of a match. A draw is half a point, and whoever cuts it short loses the rest."""
    left = finished.terms.games - finished.terms.number
    return tuple(
        wins + finished.draws / 2 + left * (seat != finished.loser)
        for seat, wins in enumerate(finished.wins)
    )


def match_winner(game: Match) -> int | None:
    """None for a match that is drawn, unfinished or called off."""
    if game.status != "finished" or goes_on_after(game):
        return None
    points = match_score(game)
    return None if points[0] == points[1] else points.index(max(points))


def leaver_to_replace(game: Match) -> int | None:
    """In a game for three, the seat that left and has not asked to play again."""
    has_left = len(game.seats) > 2 and game.reason == "abandoned"
    return game.ended_by if has_left and game.ended_by not in game.offering("rematch") else None


def successor(game: Match, now: int, game_id: str) -> Match:
    """The streak's next game, or else one in which the next seat starts."""
    terms, count, leaver = game.terms, len(game.seats), leaver_to_replace(game)
    shift = 0 if terms.streak else 1
    seats = tuple(OPEN_SEAT if number == leaver else seat for number, seat in enumerate(game.seats))
    host = game.offering("rematch")[0] if game.host == leaver else game.host
    is_new_match = terms.games > 1 and is_match_over(game)
    score = [0 if is_new_match or seat == leaver else wins for seat, wins in enumerate(game.wins)]
    number = 1 if is_new_match else terms.number + 1
    following = Match(
        id=game_id,
        mode=game.mode,
        terms=terms.for_game(number, game.mode, has_clock=game.control is not None),
        level=game.level,
        seats=seats[shift:] + seats[:shift],
        position=Position.start(game.variant),
        status="playing" if leaver is None else "waiting",
        host=(host - shift) % count,
        series=game.series,
        round=game.round + 1,
        score=(*score[shift:], *score[:shift]),
        earlier_draws=0 if is_new_match else game.draws,
        control=game.control,
        clocks=clocks.full_clocks(game.control, count),
        waiting_since=now,
    )
    return following if goes_on_after(game) else clocks.with_clock_if_rated(following)
