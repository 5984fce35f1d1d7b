from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import game.models.push


def make_key(apps: Any, editor: Any) -> None:
    apps.get_model("game", "PushKey").objects.using(editor.connection.alias).create(pk=1)


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0030_draws_and_board_ids"),
    ]

    operations = [
        migrations.CreateModel(
            name="PushKey",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("private_key", models.TextField(default=game.models.push.new_private_key)),
            ],
        ),
        migrations.CreateModel(
            name="PushNotice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=12)),
                (
                    "due_at",
                    models.BigIntegerField(db_index=True, help_text="When to look again."),
                ),
                (
                    "claimed_until",
                    models.BigIntegerField(db_default=0, help_text="By a process that sends it."),
                ),
                ("told", models.TextField(db_default="", help_text="The key of the last message.")),
                (
                    "seen",
                    models.TextField(
                        db_default="",
                        help_text="The key of a message held back, as the player was looking.",
                    ),
                ),
                (
                    "tries",
                    models.IntegerField(
                        db_default=0, help_text="Those that failed since the last change."
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PushSubscription",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("endpoint", models.TextField(unique=True)),
                ("origin", models.TextField(help_text="Of the endpoint.")),
                ("p256dh", models.TextField(help_text="The browser's public key.")),
                ("auth", models.TextField(help_text="The browser's secret.")),
                ("language", models.CharField(max_length=10)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.AddField(
            model_name="attempt",
            name="timing",
            field=models.CharField(
                choices=[
                    ("", "Not a daily puzzle, or one from when every day changed at midnight UTC"),
                    ("own_day", "On its day, where the player was"),
                    ("later", "From the archive, so outside the run of days"),
                ],
                db_default="",
                default="",
                max_length=10,
            ),
        ),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(fields=["kind", "key"], name="attempts_at_a_puzzle"),
        ),
        migrations.AddField(
            model_name="pushsubscription",
            name="login",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="game.login"
            ),
        ),
        migrations.AddField(
            model_name="pushsubscription",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="push_subscriptions",
                to="game.player",
            ),
        ),
        migrations.AddField(
            model_name="pushnotice",
            name="subscription",
            field=models.ForeignKey(
                db_constraint=False,
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="game.pushsubscription",
            ),
        ),
        migrations.AddConstraint(
            model_name="pushnotice",
            constraint=models.UniqueConstraint(
                fields=("subscription", "game"), name="one_notice_a_game"
            ),
        ),
        migrations.RunPython(make_key, migrations.RunPython.noop),
    ]
