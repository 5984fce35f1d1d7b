from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0005_events"),
    ]

    operations = [
        migrations.AlterField(
            model_name="ruling",
            name="kind",
            field=models.CharField(
                choices=[
                    ("hide", "Hid an entry"),
                    ("replace", "Replaced a name"),
                    ("bar", "Barred from the Hall of Fame"),
                    ("ban", "Banned"),
                    ("approve", "Approved a name"),
                    ("reject", "Rejected a name"),
                    ("dismiss", "Closed the reports"),
                    ("end_game", "Ended a game"),
                    ("end_event", "Ended a class or an arena"),
                    ("undo", "Undid a ruling"),
                ],
                max_length=10,
                verbose_name="action",
            ),
        ),
    ]
