"""Counts the chances of the entries that are already saved."""

from typing import Any

from django.db import migrations

from game.models.columns import read_position
from game.sim.chances import chances_in

_ROWS_AT_ONCE = 500


def count_chances(apps: Any, editor: Any) -> None:
    entries = apps.get_model("game", "Entry").objects.using(editor.connection.alias)
    games = apps.get_model("game", "Game").objects.using(editor.connection.alias)
    rows, last = entries.order_by("pk").values_list("pk", "game__series"), 0
    while batch := list(rows.filter(pk__gt=last)[:_ROWS_AT_ONCE]):
        for last, series in batch:
            played = games.filter(series=series, status="finished").values_list("moves", "loser")
            counted = [
                chances_in(read_position("classic", moves), 0, loser=loser)
                for moves, loser in played
            ]
            entries.filter(pk=last).update(
                chances_offered=sum(each.offered for each in counted),
                chances_taken=sum(each.taken for each in counted),
            )


class Migration(migrations.Migration):
    dependencies = [("game", "0012_refunds_and_chances")]

    operations = [migrations.RunPython(count_chances, migrations.RunPython.noop)]
