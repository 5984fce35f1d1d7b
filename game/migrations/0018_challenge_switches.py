from typing import Any

from django.db import migrations, models


def carry_switches_over(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    turned_off = apps.get_model("game", "ChallengesOff").objects.using(database).values("player")
    players = apps.get_model("game", "Player").objects.using(database)
    players.filter(pk__in=turned_off).update(takes_challenges=False)


class Migration(migrations.Migration):
    dependencies = [("game", "0017_mail_and_logins")]

    operations = [
        migrations.AddField(
            model_name="player",
            name="takes_challenges",
            field=models.BooleanField(db_default=True, default=True),
        ),
        migrations.AddField(
            model_name="player",
            name="takes_guests",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="Whether guests too may challenge it by name.",
            ),
        ),
        migrations.RunPython(carry_switches_over),
        migrations.DeleteModel(name="ChallengesOff"),
    ]
