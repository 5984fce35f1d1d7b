from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("game", "0018_challenge_switches")]

    operations = [
        migrations.RemoveConstraint("attendance", "one_count_per_seat"),
        migrations.RenameField("attendance", "game", "room"),
        migrations.AddConstraint(
            "attendance",
            models.UniqueConstraint(fields=["room", "seat", "process"], name="one_count_per_seat"),
        ),
    ]
