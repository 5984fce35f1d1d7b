"""Keeping the Hall of Fame's boards in step with the entries."""

from collections import Counter
from datetime import date, datetime, time, timedelta

from django.db.models import F, Q, Window
from django.db.models.functions import RowNumber
from django.utils import timezone

from game.fame.topics import note_boards_changed
from game.live.clock_gaps import trusted_now
from game.models import Entry, Player, SearchKey, Standing, Tally
from game.models.standing import ALL_TIME, TALLY_BITS, Period, all_keys, board_of, place_of
from game.names.keys import caseless

_PRUNED_AT_ONCE = 50


def rerank(player: int) -> None:
    """Makes the player's standings what their entries call for. Call it `one_at_a_time`."""
    today = timezone.localdate()
    wanted = _best_entries(player, today)
    changes: Counter[tuple[int, int, int]] = Counter()

    def count(board: int, place: int, change: int) -> None:
        for bits in TALLY_BITS:
            changes[board, bits, place >> bits << bits] += change

    for standing in Standing.objects.filter(player=player):
        spot = standing.board, standing.place
        if spot in wanted and all_keys(wanted[spot].name) == standing.name_key:
            del wanted[spot]
        else:
            count(*spot, -1)
            standing.delete()
    for (board, place), entry in wanted.items():
        count(board, place, +1)
        keys = all_keys(entry.name)
        standing = Standing.objects.create(
            board=board, place=place, entry=entry, player_id=player, name_key=keys
        )
        SearchKey.objects.bulk_create(
            SearchKey(standing=standing, board=board, key=key, place=place) for key in keys.split()
        )
    for (board, bits, start), change in changes.items():
        span = {"board": board, "bits": bits, "start": start}
        if change and not Tally.objects.filter(**span).update(count=F("count") + change):
            Tally.objects.create(**span, count=change)
    _prune(trusted_now().date())
    if changes:
        note_boards_changed()


def rename_entries(player: Player) -> None:
    """An account's entries all carry its name. A guest's keep the names that they were given."""
    if player.account_id and player.entries.update(name=player.name):
        rerank(player.pk)
        note_boards_changed()


def _best_entries(player: int, today: date) -> dict[tuple[int, int], Entry]:
    """By board and place. All of an account's entries carry its name, so names tell apart."""
    entries = Entry.objects.filter(player=player, is_hidden=False, player__is_barred=False)
    midnight = timezone.make_aware(datetime.combine(today, time()))
    monday = midnight - timedelta(today.weekday())
    saved_in: dict[Period, Q] = {
        "all": Q(),
        "week": Q(saved_at__gte=monday, saved_at__lt=monday + timedelta(weeks=1)),
        "day": Q(saved_at__gte=midnight, saved_at__lt=midnight + timedelta(days=1)),
    }
    # The database picks each name's best, since a player may have thousands of entries.
    rank = Window(RowNumber(), partition_by="name", order_by=("-streak", "pk"))
    best: dict[tuple[int, str], Entry] = {}
    for period, is_recent in saved_in.items():
        ranked = entries.filter(is_recent).only("name", "streak").annotate(rank=rank)
        for entry in ranked.filter(rank=1).order_by("-streak", "pk"):
            best.setdefault((board_of(period, today), caseless(entry.name)), entry)
    return {(board, place_of(entry.streak, entry.pk)): entry for (board, _), entry in best.items()}


def _prune(today: date) -> None:
    """Each change clears away a little of the boards of past weeks, so no job has to."""
    oldest_kept = board_of("week", today - timedelta(weeks=1))
    for model in (Standing, Tally):
        past = model.objects.filter(board__gt=ALL_TIME, board__lt=oldest_kept)
        model.objects.filter(pk__in=past.values_list("pk", flat=True)[:_PRUNED_AT_ONCE]).delete()
