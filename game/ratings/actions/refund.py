"""What a moderator's ruling does to ratings."""

from collections import defaultdict

from django.utils import timezone

from game.models import Player, Rating, RatingChange
from game.ratings.actions.rate import apply_waiting, next_step
from game.ratings.rules import place_on_board

Kind = RatingChange.Kind


def refund_opponents(cheat: Player) -> int:
    """Gives back what each has lost to the cheat in all, and says how many ratings that raised.

    Nobody is lifted above where they stood before those losses: what they have won back since,
    because their rating was too low, is not paid twice.
    """
    apply_waiting()
    refunds = []
    for stored, changes in _changes_against(cheat):
        lost = -sum(change.points for change in changes)
        highest = max(change.rating - change.points for change in changes)
        if (points := min(lost, highest - stored.rating)) >= 0.5:
            refunds.append((stored, points))
    _pay(cheat, refunds)
    return len(refunds)


def withdraw_refunds(cheat: Player) -> None:
    apply_waiting()
    paid = (
        (stored, sum(change.points for change in changes if change.kind == Kind.REFUND))
        for stored, changes in _changes_against(cheat)
    )
    _pay(cheat, [(stored, -points) for stored, points in paid if points > 1e-6])


def update_listing(player: Player) -> None:
    """Takes a barred player off the boards, or puts one back."""
    for stored in player.ratings.all():
        place_on_board(stored, player)
        stored.save(update_fields=["board", "listed_until"])


def _changes_against(cheat: Player) -> list[tuple[Rating, list[RatingChange]]]:
    against = RatingChange.objects.filter(opponent=cheat, kind__in=(Kind.RESULT, Kind.REFUND))
    changes = defaultdict(list)
    for change in against.filter(step__isnull=False).order_by("step"):
        changes[change.player_id, change.variant].append(change)
    ratings = Rating.objects.filter(player__in=against.values("player"))
    return [(each, own) for each in ratings if (own := changes[each.player_id, each.variant])]


def _pay(cheat: Player, refunds: list[tuple[Rating, float]]) -> None:
    changes, now = [], timezone.now()
    for step, (stored, points) in enumerate(refunds, next_step()):
        stored.rating += points
        changes.append(
            RatingChange(
                player_id=stored.player_id,
                opponent=cheat,
                variant=stored.variant,
                kind=Kind.REFUND,
                made_at=now,
                step=step,
                points=points,
                rating=stored.rating,
                deviation=stored.deviation,
            )
        )
    RatingChange.objects.bulk_create(changes)
    Rating.objects.bulk_update([stored for stored, _ in refunds], ["rating"], batch_size=200)
