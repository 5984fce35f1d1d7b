"""Taking a tournament from round to round. Call each while `changing` the event."""

from datetime import timedelta
from functools import partial

from django.utils import timezone
from django.utils.translation import gettext as _

from game.common.refusal import Refusal
from game.events.actions.change import require_started, require_unended
from game.events.actions.games import call_off, games_of_fixture, mark_void
from game.events.formats import rounds_of
from game.events.formats.in_rounds import InRounds
from game.events.places import able_to_play
from game.events.rounds.bouts import Bout
from game.events.rounds.table import Table
from game.live.clock import service_clock
from game.models import Event, Fixture
from game.play.actions.change import change_game
from game.referee.match import Match
from game.referee.terms import DAY_MS
from game.sim.variants import PLAYABLE

BETWEEN_ROUNDS_MS = 20_000
TIME_TO_CHOOSE_MS = 15_000
LONGEST_STANDSTILL = timedelta(days=60)
"""Longer than a summer holiday. A tournament that has waited so long for its host ends."""


def require_rounds(event: Event) -> InRounds:
    if its_format := rounds_of(event):
        return its_format
    raise Refusal("not_allowed", _("That is only for tournaments."))


def read_table(event: Event) -> Table:
    return require_rounds(event).read_table(event)


def next_round(event: Event, number: int | None) -> None:
    """With the round's `number`, a press that comes after it has begun changes nothing."""
    table = read_table(event)
    if number is not None and number <= table.rounds_begun:
        return
    require_unended(event)
    require_started(event)
    if table.open_bouts or (number or 0) > table.rounds_begun + 1:
        raise Refusal("not_allowed", _("The next round begins once every pairing has a result."))
    if not table.is_complete:
        begin_round(event)


def begin_round(event: Event) -> None:
    """The runner seats its games, a few at a time."""
    event.rounds_begun += 1
    event.next_round_at = None
    follow_schedule(event)


def follow_schedule(event: Event) -> None:
    """Makes the rounds begun agree with the results before them, or refuses if it is too late."""
    while True:
        table = read_table(event)
        stored = {(bout.round, bout.slot): bout for bout in table.bouts}
        wrong = {
            (number, slot): members
            for number, slots in enumerate(table.schedule[: event.rounds_begun], 1)
            for slot, members in enumerate(slots)
            if members != (stored[number, slot].members if (number, slot) in stored else ())
        }
        if not wrong:
            return
        earliest, fixtures = min(wrong)[0], []
        for (number, slot), members in wrong.items():
            if number > earliest:
                break
            old = stored.get((number, slot))
            if None in members or (old and (old.has_lines or old.is_corrected)):
                raise Refusal("not_allowed", _("A later round depends on that result."))
            if old:
                annul_games(event, old)
                Fixture.objects.filter(pk=old.id).delete()
            if members:
                sides = dict(zip(("first_id", "second_id"), members, strict=False))
                fixtures.append(Fixture(event=event, round=number, slot=slot, **sides))
        Fixture.objects.bulk_create(fixtures)


def annul_games(event: Event, bout: Bout) -> None:
    games = games_of_fixture(event.code, bout.id)
    call_off(games)
    mark_void(games.filter(status="finished"))


def advance(event: Event) -> None:
    """Does whatever is owed, short of seating games and ending the event. It is safe to repeat."""
    table, now = read_table(event), service_clock.now()
    if event.is_under_way and _note_absences(event, table):
        table = read_table(event)
    for bout in table.bouts:
        _time_choice(event, bout, now, is_awaited=event.is_pairing and table.awaits_choice(bout))
    for is_over in (True, False):
        stale = [b.id for b in table.bouts if b.result.is_over == is_over != b.is_settled]
        Fixture.objects.filter(pk__in=stale).update(is_settled=is_over)
    if event.status != "ended":
        event.played_at = timezone.now()
        runs_by_itself = event.days and event.status == "running"
        event.ends_at = None if runs_by_itself else event.played_at + LONGEST_STANDSTILL
    if not event.is_pairing or table.open_bouts or table.is_complete:
        event.next_round_at = None
    elif event.next_round_at is None:
        event.next_round_at = now + BETWEEN_ROUNDS_MS
    elif event.next_round_at <= now:
        begin_round(event)
        advance(event)


def _note_absences(event: Event, table: Table) -> bool:
    """Whoever is withdrawn, banned or deleted forfeits. It is stored, since they may come back."""
    able = set(able_to_play(event.code).values_list("pk", flat=True))
    deserted = [bout for bout in table.open_bouts if not able.issuperset(bout.members)]
    for bout in deserted:
        call_off(games_of_fixture(event.code, bout.id))
        columns = zip(("first_is_absent", "second_is_absent"), bout.members, strict=True)
        absent = {column: True for column, member in columns if member not in able}
        Fixture.objects.filter(pk=bout.id).update(**absent)
    return bool(deserted)


def _time_choice(event: Event, bout: Bout, now: int, *, is_awaited: bool) -> None:
    fixture = Fixture.objects.filter(pk=bout.id)
    if bout.choose_by is None:
        if is_awaited:
            _ask_to_choose(event, bout)
            fixture.update(choose_by=now + ((event.days or 0) * DAY_MS or TIME_TO_CHOOSE_MS))
    elif not is_awaited or bout.choose_by <= now:
        _stop_asking(event, bout)
        fixture.update(choose_by=None)
        if is_awaited:
            # The side that is usually better.
            fixture.update(higher_starts=PLAYABLE[event.variant].goal == "make")


def _ask_to_choose(event: Event, bout: Bout) -> None:
    """The last game carries the question into the chooser's list of what waits on them."""
    player = event.members.get(pk=bout.members[bout.higher]).player_id
    change_game(bout.games[-1], partial(_with_chooser, player=player))


def _stop_asking(event: Event, bout: Bout) -> None:
    for game_id in sorted((*bout.games, *bout.void_games)):
        change_game(game_id, partial(_with_chooser, player=None))


def _with_chooser(match: Match, now: int, *, player: int | None) -> Match:
    [seat] = match.seats_of(player) or [None]
    if seat == match.terms.chooser:
        return match
    unseen = {*match.unseen} - {match.terms.chooser} | {*match.seats_of(player)}
    return match._replace(terms=match.terms._replace(chooser=seat), unseen=tuple(sorted(unseen)))


def choose_starter(event: Event, member: int, *, starts: bool) -> None:
    """It can be said in advance, and changed until the deciding game begins."""
    require_unended(event)
    table = read_table(event)
    own = [bout for bout in table.open_bouts if bout.members[bout.higher] == member]
    if not own or not table.rules.needs_winner:
        raise Refusal("not_allowed", _("Only the higher seed chooses who starts a deciding game."))
    [bout] = own
    if not (bout.is_playing and table.rules.decider_is_next(bout.result.outcomes)):
        Fixture.objects.filter(pk=bout.id).update(higher_starts=starts)
