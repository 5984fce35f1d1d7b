"""Brings the stored keys in line with `game.names.keys`. No account loses its login."""

from typing import Any

from django.db import migrations

from game.models.standing import search_keys
from game.names.keys import caseless, lookalike

_ROWS_AT_ONCE = 2_000


def recompute_account_keys(apps: Any, editor: Any) -> None:
    """An account keeps its old key where another has the new one: see `login_keys`."""
    accounts = apps.get_model("game", "Account").objects.using(editor.connection.alias)
    columns = ("pk", "username", "player__name", "login_key", "look_key")
    for pk, username, shown, *stored in list(accounts.order_by("pk").values_list(*columns)):
        keys = {"login_key": caseless(username), "look_key": lookalike(shown or username)}
        for (field, new), old in zip(keys.items(), stored, strict=True):
            if new != old and not accounts.filter(**{field: new}).exists():
                accounts.filter(pk=pk).update(**{field: new})


def add_search_keys(apps: Any, editor: Any) -> None:
    standings = apps.get_model("game", "Standing").objects.using(editor.connection.alias)
    model = apps.get_model("game", "SearchKey")
    rows = standings.order_by("pk").values_list("pk", "board", "place", "entry__name")
    last = 0
    while batch := list(rows.filter(pk__gt=last)[:_ROWS_AT_ONCE]):
        model.objects.using(editor.connection.alias).bulk_create(
            model(standing_id=pk, board=board, place=place, key=key)
            for pk, board, place, name in batch
            for key in search_keys(name)
        )
        last = batch[-1][0]


class Migration(migrations.Migration):
    dependencies = [("game", "0003_search_keys_and_blocked_names")]

    operations = [
        migrations.RunPython(recompute_account_keys),
        migrations.RunPython(add_search_keys),
    ]
