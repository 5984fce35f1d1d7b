from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("game", "0008_challenges_and_seeks")]

    operations = [
        migrations.AddField(
            model_name="player",
            name="is_bot",
            field=models.BooleanField(db_default=False, default=False, help_text="For good."),
        ),
    ]
