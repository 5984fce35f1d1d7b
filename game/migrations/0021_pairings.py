"""Turns each event's games into pairings, and members' finished activities into rows."""

from collections.abc import Iterable
from typing import Any

from django.db import migrations, models
from django.db.models import CASCADE


def make_rows(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    Event, Game, Member, Pairing, FinishedActivity = (
        apps.get_model("game", name)
        for name in ("Event", "Game", "Member", "Pairing", "FinishedActivity")
    )
    for code in list(Event.objects.using(alias).values_list("pk", flat=True)):
        members = list(Member.objects.using(alias).filter(event=code))
        FinishedActivity.objects.using(alias).bulk_create(
            FinishedActivity(member=member, activity=activity)
            for member in members
            for activity in dict.fromkeys(member.finished.split())
        )
        games = Game.objects.using(alias).filter(mode="event", event=code)
        newest_first = games.order_by("-created_at").values_list("pk", "player0", "player1")
        Pairing.objects.using(alias).bulk_create(
            (
                Pairing(event_id=code, first_game_id=game, first_id=first, second_id=second)
                for game, first, second in sides_of(newest_first, members)[::-1]
            ),
            batch_size=1_000,
        )


def sides_of(newest_first: Iterable[Any], members: list[Any]) -> list[tuple[Any, ...]]:
    """Each game with its two members. A deleted player's is found in their opponent's list."""
    by_player = {member.player_id: member.pk for member in members if member.player_id}
    opponents = {member.pk: list(map(int, member.opponents.split())) for member in members}

    def take_last_opponent(member: int | None) -> int | None:
        opponent = opponents[member].pop() if opponents.get(member) else None
        # The AI was listed as 0.
        return opponent if opponent in opponents else None

    sides = []
    for game, *players in newest_first:
        first, second = map(by_player.get, players)
        met_by_first, met_by_second = take_last_opponent(first), take_last_opponent(second)
        sides.append((game, first or met_by_second, second or met_by_first))
    return sides


def own_id() -> Any:
    return models.BigAutoField(
        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
    )


def side() -> Any:
    return models.ForeignKey("game.member", CASCADE, null=True, related_name="+")


class Migration(migrations.Migration):
    dependencies = [("game", "0020_offers_by_seat")]

    operations = [
        migrations.AlterField(
            "event",
            "kind",
            models.CharField(max_length=20, help_text="A key of `game.events.formats.FORMATS`."),
        ),
        migrations.CreateModel(
            "Pairing",
            [
                ("id", own_id()),
                ("event", models.ForeignKey("game.event", CASCADE, related_name="pairings")),
                ("first", side()),
                ("second", side()),
                (
                    "first_game",
                    models.OneToOneField(
                        "game.game",
                        CASCADE,
                        related_name="+",
                        help_text="Its games are this one's series.",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            "FinishedActivity",
            [
                ("id", own_id()),
                (
                    "member",
                    models.ForeignKey(
                        "game.member", CASCADE, related_name="activities", db_index=False
                    ),
                ),
                ("activity", models.CharField(max_length=10)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=["member", "activity"], name="finished_once")
                ]
            },
        ),
        migrations.RunPython(make_rows),
        migrations.RemoveField("member", "opponents"),
        migrations.RemoveField("member", "start_balance"),
        migrations.RemoveField("member", "finished"),
    ]
