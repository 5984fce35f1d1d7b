from datetime import timedelta
from typing import Any

import django.db.models.deletion
from django.db import migrations, models
from django.db.models import Count, F, Min, Q
from django.utils import timezone

from game.names.search import search_keys

_ROWS_AT_ONCE = 2_000
_LOOK_BACK = timedelta(days=30)


def make_search_keys_again(apps: Any, editor: Any) -> None:
    standing, search_key = apps.get_model("game", "Standing"), apps.get_model("game", "SearchKey")
    standings = standing.objects.using(editor.connection.alias)
    stored_keys = search_key.objects.using(editor.connection.alias)
    stored_keys.all().delete()
    rows = standings.order_by("pk").values_list("pk", "board", "place", "entry__name")
    last = 0
    while batch := list(rows.filter(pk__gt=last)[:_ROWS_AT_ONCE]):
        keys = {pk: search_keys(name) for pk, _board, _place, name in batch}
        # `bulk_update` takes many times as long.
        with editor.connection.cursor() as cursor:
            cursor.executemany(
                "UPDATE game_standing SET name_key = %s WHERE id = %s",
                [(b" ".join(found), pk) for pk, found in keys.items()],
            )
        stored_keys.bulk_create(
            search_key(standing_id=pk, board=board, place=place, key=key)
            for pk, board, place, _name in batch
            for key in keys[pk]
        )
        last = batch[-1][0]


def list_suspect_pairs(apps: Any, editor: Any) -> None:
    pair = apps.get_model("game", "SuspectPair")
    changes = apps.get_model("game", "RatingChange").objects.using(editor.connection.alias)
    odd = changes.filter(
        Q(is_short=True) | Q(is_repeat=True) | Q(kind="too_many"),
        Q(player__lt=F("opponent")) | ~Q(house_bot=""),
        made_at__gt=timezone.now() - _LOOK_BACK,
    )
    counted = odd.values("player_id", "opponent_id", "house_bot").annotate(
        odd=Count("pk"), oldest=Min("made_at")
    )
    pair.objects.using(editor.connection.alias).bulk_create(
        pair(recount_at=row.pop("oldest") + _LOOK_BACK, **row) for row in counted.filter(odd__gte=3)
    )


def _player(**options: Any) -> Any:
    return models.ForeignKey(
        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="game.player", **options
    )


class Migration(migrations.Migration):
    dependencies = [("game", "0023_unseen_news")]

    operations = [
        migrations.AlterField(
            "standing",
            "name_key",
            models.BinaryField(help_text="Its search keys, with spaces between."),
        ),
        migrations.CreateModel(
            name="SuspectPair",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("house_bot", models.CharField(blank=True, max_length=20)),
                ("odd", models.IntegerField()),
                (
                    "recount_at",
                    models.DateTimeField(db_index=True, help_text="When the oldest of them lapses."),
                ),
                ("opponent", _player(null=True)),
                ("player", _player()),
            ],
            options={"indexes": [models.Index(fields=["odd", "id"], name="suspects_in_order")]},
        ),
        migrations.RunPython(make_search_keys_again),
        migrations.RunPython(list_suspect_pairs),
    ]
