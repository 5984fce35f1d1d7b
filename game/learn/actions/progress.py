"""Storing progress. Call these in a transaction. A repeat of any of them changes nothing."""

from collections.abc import Callable
from datetime import date

from django.db.models import Exists, OuterRef
from django.utils import timezone

from game.learn import trails
from game.learn.queries.progress import trail_of
from game.models import Attempt, Player, PuzzleTotals
from game.sim.puzzles import Grade

after_exercise: list[Callable[[int], None]] = []
after_unaided_puzzle: list[Callable[[int, Grade], None]] = []
"""Run with the player's id, in the transaction that stores a solution. `game.wiring` lists them."""


def record_attempt(
    player: Player, kind: str, key: str, trail: str, is_solved: bool, timing: str = ""
) -> None:
    """The first solution stands, whatever is tried afterwards."""
    attempts = Attempt.objects.select_for_update()
    attempt, _ = attempts.get_or_create(player=player, kind=kind, key=key)
    if not attempt.is_solved:
        attempt.trail = trails.merged(attempt.trail, trail)
        attempt.is_solved, attempt.tried_at = is_solved, timezone.now()
        attempt.timing = timing
        attempt.save()
        if is_solved and kind == "course":
            for step in after_exercise:
                step(player.pk)
    elif is_solved and attempt.timing == Attempt.Timing.LATER:
        # One that was made in time may come after it, from another device or a merged guest.
        attempt.timing = timing
        attempt.save()


def record_missed_win(player: Player, key: str, trail: str, is_won: bool) -> None:
    """Slips and help count until the position has been won. Then the next go starts clean."""
    is_clean = trails.is_clean(trail + trail_of(player.pk, "missed", key))
    record_attempt(player, "missed", key, trail, is_won and is_clean)
    if is_won:
        player.attempts.filter(kind="missed", key=key).update(trail="")


def _locked_totals(player: Player) -> PuzzleTotals:
    return PuzzleTotals.objects.select_for_update().get_or_create(player=player)[0]


def record_run_trail(player: Player, grade: Grade, number: int, trail: str) -> None:
    """Keeps the slips and help of the run's next puzzle until the run moves past it."""
    if getattr(_locked_totals(player), grade) == number:
        record_attempt(player, "run", f"{grade}/{number}", trail, is_solved=False)


def pass_run_puzzle(player: Player, grade: Grade, number: int, trail: str, is_solved: bool) -> None:
    """Moves the run on past a puzzle that was solved or skipped, unless it is past it already."""
    totals = _locked_totals(player)
    if getattr(totals, grade) > number:
        return
    trail += trail_of(player.pk, "run", f"{grade}/{number}")
    totals.solved += is_solved
    totals.at_first_try += is_solved and trails.is_clean(trail)
    setattr(totals, grade, number + 1)
    totals.save()
    player.attempts.filter(kind="run", key__startswith=f"{grade}/").delete()
    if is_solved and "h" not in trail:
        for step in after_unaided_puzzle:
            step(player.pk, grade)


def add_totals(player: Player, more: PuzzleTotals) -> None:
    """Everyone's run has the same puzzles, so only those beyond the player's own are added."""
    totals = _locked_totals(player)
    passed = totals.passed
    for field in ("easy", "medium", "hard", "carried_days"):
        setattr(totals, field, max(getattr(totals, field), getattr(more, field)))
    new = totals.passed - passed
    totals.solved = max(more.solved, totals.solved + min(more.solved, new))
    totals.at_first_try = max(more.at_first_try, totals.at_first_try + min(more.at_first_try, new))
    if more.carried_until and more.carried_until > (totals.carried_until or date.min):
        totals.carried_until, totals.carried_in_a_row = more.carried_until, more.carried_in_a_row
    totals.save()


def merge_progress(guest: Player, owner: Player) -> None:
    """Adds a guest's progress to an account's. What is left goes with the guest."""
    tried = owner.attempts.filter(kind=OuterRef("kind"), key=OuterRef("key"))
    guest.attempts.exclude(Exists(tried)).update(player=owner)
    for each in guest.attempts.order_by("tried_at"):
        record_attempt(owner, each.kind, each.key, each.trail, each.is_solved, each.timing)
    if totals := PuzzleTotals.objects.filter(player=guest).first():
        add_totals(owner, totals)
