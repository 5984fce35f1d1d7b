from typing import Any

from django.db import migrations, models

SEATS_AND_LINES_A_TURN = {"two-lines": (2, 2), "three-players": (3, 1)}


def seat_at(variant: str, ply: int) -> int:
    seats, lines = SEATS_AND_LINES_A_TURN.get(variant, (2, 1))
    return ply // lines % seats


def describe_stored_games(apps: Any, editor: Any) -> None:
    games = apps.get_model("game", "Game").objects.using(editor.connection.alias)
    playing = games.filter(status="playing").values_list("pk", "variant", "moves")
    for pk, variant, moves in list(playing):
        games.filter(pk=pk).update(turn=seat_at(variant, len(moves.split())))

    # Each line that a person drew raised the revision, so any more lines than that were preset.
    practice = games.filter(mode="practice").values_list(
        "pk", "variant", "moves", "kinds", "revision", "reason", "offers"
    )
    starts = {}
    for pk, variant, moves, kinds, revision, reason, offers in practice.iterator():
        own = [ply for ply in range(len(moves.split())) if kinds[seat_at(variant, ply)] == "h"]
        drawn = max(0, revision - (reason in ("resigned", "moderator")) - bool(offers))
        if len(own) > drawn:
            starts[pk] = own[len(own) - drawn - 1] + 1
    for pk, start_ply in starts.items():
        games.filter(pk=pk).update(start_ply=start_ply)

    for seats in list(games.exclude(offers="").values_list("offers", flat=True).distinct()):
        by_kind = " ".join(f"rematch:{seat}" for seat in seats.split())
        games.filter(offers=seats).update(offers=by_kind)

    games.filter(mode="friend", variant="three-players").update(terms='{"takebacks": false}')


class Migration(migrations.Migration):

    dependencies = [
        ('game', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='TopicRevision',
            fields=[
                ('topic', models.CharField(max_length=20, primary_key=True, serialize=False)),
                ('revision', models.BigIntegerField(default=0)),
            ],
        ),
        migrations.AddField(
            model_name='game',
            name='ended_by',
            field=models.SmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name='game',
            name='event',
            field=models.CharField(blank=True, db_default='', max_length=6),
        ),
        migrations.AddField(
            model_name='game',
            name='is_assisted',
            field=models.BooleanField(db_default=False),
        ),
        migrations.AddField(
            model_name='game',
            name='is_paused',
            field=models.BooleanField(db_default=False),
        ),
        migrations.AddField(
            model_name='game',
            name='names',
            field=models.TextField(blank=True, db_default=''),
        ),
        migrations.AddField(
            model_name='game',
            name='resumed_at',
            field=models.BigIntegerField(db_default=0),
        ),
        migrations.AddField(
            model_name='game',
            name='rewound_at',
            field=models.IntegerField(db_default=0),
        ),
        migrations.AddField(
            model_name='game',
            name='start_ply',
            field=models.SmallIntegerField(db_default=0),
        ),
        migrations.AddField(
            model_name='game',
            name='takebacks_asked',
            field=models.TextField(blank=True, db_default=''),
        ),
        migrations.AddField(
            model_name='game',
            name='terms',
            field=models.TextField(blank=True, db_default=''),
        ),
        migrations.AddField(
            model_name='game',
            name='times',
            field=models.TextField(blank=True, db_default=''),
        ),
        migrations.AddField(
            model_name='game',
            name='turn',
            field=models.SmallIntegerField(help_text='Only for queries: the moves decide it.', null=True),
        ),
        migrations.AddIndex(
            model_name='game',
            index=models.Index(condition=models.Q(('mode', 'streak')), fields=['player0', 'created_at'], name='streak_games'),
        ),
        migrations.AddIndex(
            model_name='game',
            index=models.Index(condition=models.Q(('finished_at', None), ('player0__isnull', False)), fields=['player0'], name='unfinished_by_player0'),
        ),
        migrations.AddIndex(
            model_name='game',
            index=models.Index(condition=models.Q(('finished_at', None), ('player1__isnull', False)), fields=['player1'], name='unfinished_by_player1'),
        ),
        migrations.AddIndex(
            model_name='game',
            index=models.Index(condition=models.Q(('finished_at', None), ('player2__isnull', False)), fields=['player2'], name='unfinished_by_player2'),
        ),
        migrations.AddIndex(
            model_name='game',
            index=models.Index(condition=models.Q(('mode', 'event')), fields=['event', 'finished_at'], name='games_by_event'),
        ),
        migrations.AddIndex(
            model_name='game',
            index=models.Index(condition=models.Q(('status', 'aborted')), fields=['finished_at'], name='games_aborted'),
        ),
        migrations.AddIndex(
            model_name='game',
            index=models.Index(condition=models.Q(('player0', None), ('player1', None), ('player2', None)), fields=['player0', 'player1', 'player2', 'created_at'], name='games_of_nobody'),
        ),
        migrations.RunPython(describe_stored_games),
    ]
