from game.models import Entry


def rank_for(streak: int) -> int:
    """The all-time rank that a streak of this length would take if it were saved now."""
    return Entry.objects.filter(streak__gte=streak).count() + 1
