"""Asking an event's format for pairs, and storing those that still stand."""

from django.db.models import OuterRef, Subquery

from game.events.actions.change import update_members
from game.events.formats import format_of
from game.events.formats.base import Plan
from game.events.places import Place, able_to_play, as_places
from game.live.clock import service_clock
from game.models import Event, Member, Pairing
from game.play.actions.store import insert_games
from game.players.actions.lock import between_removals
from game.players.actions.sit import note_use
from game.referee.match import AI_SEAT, Match, Seat
from game.referee.seating import new_match
from game.referee.terms import Terms
from game.sim.position import Position
from game.sim.variants import PLAYABLE


def plan_games(code: str) -> Plan:
    event = Event.objects.filter(pk=code).first()
    if event is None or not event.is_pairing:
        return []
    return format_of(event).pair(event, as_places(able_to_play(code)))


@between_removals()
def store_games(code: str, plan: Plan) -> None:
    """Any number of processes may try the same plan at once."""
    event = Event.objects.select_for_update(no_key=True).filter(pk=code).first()
    if event is None or not event.is_pairing:
        return
    seats = _lock_seats(code, [place for pair in plan for place in pair if place])
    now = service_clock.now()
    pairs = [(first.id if first else None, second.id if second else None) for first, second in plan]
    free = [pair for pair in pairs if all(member in seats for member in pair)]
    openings = format_of(event).openings(event, free) if free else {}
    games = {
        (first, second): _first_game(event, opening.terms, (seats[first], seats[second]), now)
        for (first, second), opening in openings.items()
    }
    if not games:
        return
    insert_games(list(games.values()), now)
    # A teacher who only watches the wall is not idle.
    note_use(event.sittings.filter(login__player__is_pupil=False))
    Pairing.objects.bulk_create(
        Pairing(
            event=event,
            fixture_id=opening.fixture,
            first_id=first,
            second_id=second,
            first_game_id=games[first, second].id,
        )
        for (first, second), opening in openings.items()
    )
    for seat, side in enumerate(("first", "second")):
        latest = Pairing.objects.filter(**{side: OuterRef("pk")}).order_by("-pk")
        game = Subquery(latest.values("first_game")[:1])
        seated = Member.objects.filter(pk__in=[pair[seat] for pair in games])
        update_members(code, seated, game=game, seat=seat, ready_at=None)


def _lock_seats(code: str, places: list[Place]) -> dict[int | None, Seat]:
    """By member. It leaves out whoever has changed since the plan, as by being paired."""
    planned = {place.id: place.revision for place in places}
    free = able_to_play(code).filter(pk__in=planned, game="").select_for_update(of=["self"])
    rows = free.values_list("pk", "revision", "player", "name", "player__is_bot")
    return {None: AI_SEAT} | {
        pk: Seat("human", player, name, is_bot=is_bot)
        for pk, revision, player, name, is_bot in rows
        if revision == planned[pk]
    }


def _first_game(event: Event, terms: Terms, seats: tuple[Seat, Seat], now: int) -> Match:
    position = Position.start(PLAYABLE[event.variant])
    return new_match(now, "event", terms, position, seats, event.control)
