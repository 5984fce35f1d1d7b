"""Keeping each pupil's chances and each class's mistakes, so that no page reads their games."""

from collections import Counter
from collections.abc import Iterable

from django.db.models import F

from game.learn.queries.chances import chances_of
from game.learn.queries.missed_wins import missed_wins_in
from game.models import ChanceTotals, Group, Mistake, Pupil
from game.play.queries.games import as_matches, games_of
from game.players.actions.lock import between_removals
from game.referee.match import Match
from game.sim.notation import write_game
from game.sim.symmetry import fingerprint
from game.sim.variants import CLASSIC

GAMES_IN_TREND = 20


def _counts(match: Match) -> bool:
    """Only in these did one pupil choose all of one side's lines, unaided."""
    is_aided = match.is_assisted or match.start_ply or match.terms.one_device
    return match.status == "finished" and match.variant is CLASSIC and not is_aided


def count_chances(match: Match) -> None:
    """A step of the finisher. All of a pupil's games are private."""
    if match.terms.private and _counts(match):
        for pupil in Pupil.objects.filter(player__in=match.players).order_by("pk"):
            _add(pupil, [match])


def count_newcomers(group: Group) -> None:
    """Pupils who have no totals yet may have games, as when a one-off class was kept."""
    uncounted = group.pupils.exclude(pk__in=ChanceTotals.objects.values("pupil"))
    for number in uncounted.values_list("pk", flat=True):
        with between_removals():
            for pupil in group.pupils.filter(pk=number):
                _add(pupil, [])


def _add(pupil: Pupil, matches: Iterable[Match]) -> None:
    """Whoever makes a pupil's row counts all their stored games, which include `matches`."""
    totals, is_new = ChanceTotals.objects.select_for_update().get_or_create(pupil_id=pupil.pk)
    if is_new:
        finished = games_of(pupil.player_id).filter(status="finished", variant=CLASSIC.id)
        matches = filter(_counts, as_matches(finished.order_by("finished_at", "pk")))
    thrown: Counter[object] = Counter()
    examples = {}
    for match in matches:
        chances = chances_of(match, match.seats_of(pupil.player_id)[0])
        assert chances is not None
        totals.games += 1
        totals.taken += chances.taken
        totals.offered += chances.offered
        if chances.offered:
            totals.latest = [*totals.latest, [chances.taken, chances.offered]][-GAMES_IN_TREND:]
        for missed in missed_wins_in(match, chances):
            # Whoever resigned or ran out of time drew no wrong line.
            if missed.line <= match.position.ply:
                key = fingerprint(missed.position)
                thrown[key] += 1
                examples[key] = write_game(missed.position)
    totals.save()
    for key in sorted(examples, key=str):
        position = {"group_id": pupil.group_id, "fingerprint": key}
        mistake, _ = Mistake.objects.get_or_create(**position, defaults={"moves": examples[key]})
        Mistake.objects.filter(pk=mistake.pk).update(count=F("count") + thrown[key])
