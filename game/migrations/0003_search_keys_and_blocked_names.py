import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0002_terms_and_topics"),
    ]

    operations = [
        migrations.CreateModel(
            name="BlockedName",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("login_key", models.TextField(db_index=True)),
                ("look_key", models.TextField(db_index=True)),
                ("until", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="SearchKey",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("board", models.IntegerField()),
                ("key", models.BinaryField()),
                ("place", models.BigIntegerField()),
            ],
        ),
        migrations.RemoveIndex(
            model_name="standing",
            name="standings_by_name",
        ),
        migrations.RemoveIndex(
            model_name="standing",
            name="standings_by_surname",
        ),
        migrations.RemoveField(
            model_name="standing",
            name="surname_key",
        ),
        migrations.AddField(
            model_name="account",
            name="sign_up_receipt",
            field=models.TextField(
                db_default="",
                default="",
                editable=False,
                help_text="Known to the browser that signed up.",
            ),
        ),
        migrations.AlterField(
            model_name="standing",
            name="name_key",
            field=models.BinaryField(help_text="The first of its search keys."),
        ),
        migrations.AddField(
            model_name="searchkey",
            name="standing",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="search_keys",
                to="game.standing",
            ),
        ),
        migrations.AddIndex(
            model_name="searchkey",
            index=models.Index(fields=["board", "key", "place"], name="search_keys_in_order"),
        ),
    ]
