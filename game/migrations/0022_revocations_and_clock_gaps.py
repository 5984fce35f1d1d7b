from datetime import UTC, datetime
from typing import Any

import django.utils.timezone
from django.db import migrations, models


def note_start(apps: Any, editor: Any) -> None:
    """Whatever was revoked up to the last heartbeat left no record."""
    alias = editor.connection.alias
    for beat in apps.get_model("game", "Heartbeat").objects.using(alias):
        served_at = datetime.fromtimestamp(beat.wall_time / 1000, UTC)
        revocations = apps.get_model("game", "Revocation").objects.using(alias)
        revocations.create(kind="start", made_at=served_at)


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0021_pairings"),
    ]

    operations = [
        migrations.CreateModel(
            name="ClockGap",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("began_at", models.DateTimeField()),
                ("ended_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Revocation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=20)),
                ("fingerprint", models.CharField(max_length=32)),
                (
                    "heir",
                    models.CharField(
                        blank=True, help_text="Whom a guest was merged into.", max_length=32
                    ),
                ),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "indexes": [models.Index(fields=["kind", "made_at"], name="revocations_by_age")],
            },
        ),
        migrations.RunPython(note_start, migrations.RunPython.noop),
    ]
