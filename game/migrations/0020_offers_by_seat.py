from typing import Any

from django.db import migrations, models

SEATS = range(3)
AWAITS_A_REMATCH = models.Q(mode="friend", status="finished", next_id="") & ~models.Q(
    offer0=None, offer1=None, offer2=None
)


def spread_offers(apps: Any, schema_editor: Any) -> None:
    """They were like `rematch:0 takeback:1:0`: a kind, a seat, and any seat that closed it."""
    games = apps.get_model("game", "Game").objects.using(schema_editor.connection.alias)
    for offers in set(games.exclude(offers="").values_list("offers", flat=True)):
        columns = {}
        for kind, seat, *closed_by in (offer.split(":") for offer in offers.split()):
            columns[f"offer{seat}"] = kind
            columns[f"offer{seat}_closed_by"] = int(closed_by[0]) if closed_by else None
        games.filter(offers=offers).update(**columns)
    # PostgreSQL alters no table while checks of its keys are pending.
    if schema_editor.connection.vendor == "postgresql":
        schema_editor.execute("SET CONSTRAINTS ALL IMMEDIATE")


class Migration(migrations.Migration):
    dependencies = [("game", "0019_attendance_room")]

    operations = [
        *(migrations.RemoveIndex("game", f"rematch_offers_by_player{seat}") for seat in SEATS),
        *(
            migrations.AddField("game", f"offer{seat}", models.CharField(max_length=20, null=True))
            for seat in SEATS
        ),
        *(
            migrations.AddField(
                "game", f"offer{seat}_closed_by", models.SmallIntegerField(null=True)
            )
            for seat in SEATS
        ),
        migrations.RunPython(spread_offers),
        migrations.RemoveField("game", "offers"),
        *(
            migrations.AddIndex(
                "game",
                models.Index(
                    fields=[f"player{seat}", "finished_at"],
                    condition=AWAITS_A_REMATCH,
                    name=f"rematch_offers_by_player{seat}",
                ),
            )
            for seat in SEATS
        ),
        migrations.AddField("heartbeat", "is_resting", models.BooleanField(db_default=False)),
    ]
