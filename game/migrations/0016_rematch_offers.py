from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('game', '0015_departures'),
    ]

    operations = [
        migrations.AddIndex(
            model_name='game',
            index=models.Index(condition=models.Q(('mode', 'friend'), ('next_id', ''), ('offers__gt', ''), ('status', 'finished')), fields=['player0', 'finished_at'], name='rematch_offers_by_player0'),
        ),
        migrations.AddIndex(
            model_name='game',
            index=models.Index(condition=models.Q(('mode', 'friend'), ('next_id', ''), ('offers__gt', ''), ('status', 'finished')), fields=['player1', 'finished_at'], name='rematch_offers_by_player1'),
        ),
        migrations.AddIndex(
            model_name='game',
            index=models.Index(condition=models.Q(('mode', 'friend'), ('next_id', ''), ('offers__gt', ''), ('status', 'finished')), fields=['player2', 'finished_at'], name='rematch_offers_by_player2'),
        ),
    ]
