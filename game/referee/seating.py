"""Setting a game up and filling its seats."""

from django.utils.translation import gettext as _

from game.common.refusal import Refusal
from game.referee import clocks
from game.referee.endings import require_unfinished
from game.referee.match import AI_SEAT, OPEN_SEAT, Match, Seat, TimeControl, new_game_id
from game.referee.terms import PRESETS, Mode, Terms
from game.sim.house_bots import HouseBot
from game.sim.opponents import Level
from game.sim.position import Position
from game.sim.variants import Variant


def set_up(
    now: int,
    *,
    mode: Mode,
    position: Position,
    host: Seat,
    seat: int,
    terms: Terms | None = None,
    level: Level = "medium",
    control: TimeControl | None = None,
    ai_seats: frozenset[int] = frozenset(),
) -> Match:
    """`terms` are the mode's preset unless given."""
    terms = terms or PRESETS[mode]
    if position.variant.seats > 2:
        terms = terms._replace(takebacks=False)
    if terms.rated:
        require_account(host)
    other = {"open": OPEN_SEAT, "host": host, "ai": AI_SEAT}[terms.others]
    seats = tuple(
        host if number == seat else AI_SEAT if number in ai_seats else other
        for number in range(position.variant.seats)
    )
    return new_match(now, mode, terms, position, seats, control, host=seat, level=level)


def blank_game(mode: Mode, variant: Variant, player: int) -> Match:
    """For a page to start from. It has no id, and is stored nowhere."""
    host = Seat("human", player)
    return set_up(0, mode=mode, position=Position.start(variant), host=host, seat=0)._replace(id="")


def new_match(
    now: int,
    mode: Mode,
    terms: Terms,
    position: Position,
    seats: tuple[Seat, ...],
    control: TimeControl | None,
    *,
    host: int = 0,
    level: Level = "medium",
) -> Match:
    """The first game of a series. It has begun unless a seat is open."""
    game_id = new_game_id()
    return Match(
        id=game_id,
        mode=mode,
        terms=terms,
        level=level,
        seats=seats,
        position=position,
        status="waiting" if OPEN_SEAT in seats else "playing",
        host=host,
        series=game_id,
        round=0,
        score=(0,) * len(seats),
        control=control,
        clocks=clocks.full_clocks(control, len(seats)),
        waiting_since=now,
        start_ply=position.ply,
    )


def join(match: Match, now: int, *, guest: Seat) -> Match:
    if match.seats_of(guest.player):
        return match
    if OPEN_SEAT not in match.seats:
        raise Refusal("full")
    require_unfinished(match)
    if match.terms.challenge and not match.challenges(guest.player):
        raise Refusal("not_allowed", _("This challenge is for another player, but you can watch."))
    if match.terms.rated:
        require_account(guest)
    return _fill(match._replace(invitee=None), now, match.seats.index(OPEN_SEAT), guest)


def require_account(seat: Seat) -> None:
    if not seat.has_account:
        raise Refusal("not_allowed", _("Rated games need an account. Log in or sign up first."))


def challenge(invitation: Match, now: int, opponent: Seat | HouseBot) -> Match:
    """Keeps the open seat of a new game for an account, or gives it to a house bot."""
    terms = invitation.terms
    if isinstance(opponent, Seat):
        return invitation._replace(terms=terms._replace(challenge=True), invitee=opponent)
    terms = terms._replace(house_bot=opponent.id, takebacks=False)
    ready = invitation._replace(terms=terms, level=opponent.levels[-1])
    return _fill(ready, now, ready.seats.index(OPEN_SEAT), house_seat(opponent))


def house_seat(bot: HouseBot) -> Seat:
    return Seat("ai", name=bot.name, is_bot=True)


def seat_ai(match: Match, now: int, *, player: int | None, seat: int) -> Match:
    _require_host_of_three(match, player)
    if seat >= len(match.seats) or match.seats[seat] != OPEN_SEAT:
        raise Refusal("full", _("That seat is not open."))
    return _fill(match, now, seat, AI_SEAT)


def unseat_ai(match: Match, now: int, *, player: int | None, seat: int) -> Match:
    _require_host_of_three(match, player)
    if match.status != "waiting" or seat >= len(match.seats) or seat in match.people:
        raise Refusal("not_allowed", _("The AI can only give up its seat before the game starts."))
    return match if match.seats[seat] == OPEN_SEAT else _fill(match, now, seat, OPEN_SEAT)


def _require_host_of_three(match: Match, player: int | None) -> None:
    if match.host not in match.require_seats(player) or len(match.seats) < 3:
        raise Refusal("not_allowed", _("Only the host of a three-player game can seat the AI."))
    require_unfinished(match)


def _fill(match: Match, now: int, number: int, seat: Seat) -> Match:
    seats = (*match.seats[:number], seat, *match.seats[number + 1 :])
    if OPEN_SEAT in seats:
        return match._replace(seats=seats)
    return match._replace(seats=seats, status="playing", waiting_since=now)
