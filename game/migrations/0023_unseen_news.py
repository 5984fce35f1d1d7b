from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0022_revocations_and_clock_gaps"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="game",
            name="rematch_offers_by_player0",
        ),
        migrations.RemoveIndex(
            model_name="game",
            name="rematch_offers_by_player1",
        ),
        migrations.RemoveIndex(
            model_name="game",
            name="rematch_offers_by_player2",
        ),
        migrations.AddField(
            model_name="game",
            name="unseen0",
            field=models.BooleanField(null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="unseen1",
            field=models.BooleanField(null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="unseen2",
            field=models.BooleanField(null=True),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(
                    ("next_id", ""),
                    models.Q(
                        ("unseen0", True),
                        models.Q(
                            ("offer0", None), ("offer1", None), ("offer2", None), _negated=True
                        ),
                        _connector="OR",
                    ),
                ),
                fields=["player0", "finished_at"],
                name="news_by_player0",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(
                    ("next_id", ""),
                    models.Q(
                        ("unseen1", True),
                        models.Q(
                            ("offer0", None), ("offer1", None), ("offer2", None), _negated=True
                        ),
                        _connector="OR",
                    ),
                ),
                fields=["player1", "finished_at"],
                name="news_by_player1",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(
                    ("next_id", ""),
                    models.Q(
                        ("unseen2", True),
                        models.Q(
                            ("offer0", None), ("offer1", None), ("offer2", None), _negated=True
                        ),
                        _connector="OR",
                    ),
                ),
                fields=["player2", "finished_at"],
                name="news_by_player2",
            ),
        ),
    ]
