"""Everything that is stored about a player, for them to take away."""

from typing import Any

from django.db.models import F

from game.events.queries import personal_events
from game.groups.queries import personal_groups
from game.homework.queries.tasks import personal_homework
from game.learn.queries.progress import progress_data
from game.lobby.queries import personal_lobby_data
from game.models import Player, Report, Ruling, Sitting
from game.models.columns import read_moves
from game.play.queries.games import games_of, games_to_export
from game.players.queries.names import held_names
from game.push.subscriptions import personal_subscriptions
from game.ratings.queries.history import rating_data
from game.referee.match import Match


def personal_data(player: Player) -> dict[str, Any]:
    """Leaves out who reported the player and which moderator ruled, which are others' data."""
    account = player.account
    rulings = Ruling.objects.filter(notices__player=player)
    told = rulings.exclude(kind="dismiss").exclude(undoes__kind="dismiss")
    entries = player.entries.order_by("pk")
    games = games_to_export(games_of(player.pk), "created_at")
    return {
        "player": {
            "name": player.name,
            "created_at": player.created_at,
            "seen_at": player.seen_at,
            "banned_until": player.banned_until,
            "barred_from_hall_of_fame": player.is_barred,
            "bot": player.is_bot,
            "pupil": player.is_pupil,
        },
        "sittings": list(
            Sitting.objects.filter(login__player=player).values("lesson", "typed_name", "ends_at")
        ),
        "account": account
        and {
            "name": account.username,
            "email": account.email,
            "email_confirmed": account.is_email_confirmed,
            "mail_waiting": list(account.owed_mail.values("kind", "address", "asked_at")),
            "created_at": account.date_joined,
            "last_login": account.last_login,
        },
        "tokens": list(player.tokens.order_by("pk").values("label", "created_at")),
        "notifications": personal_subscriptions(player),
        **rating_data(player),
        "learning": progress_data(player),
        "homework": personal_homework(player.pk),
        "lobby": personal_lobby_data(player.pk),
        "held_names": list(held_names(player.pk).values_list("name", flat=True)),
        "entries": list(
            entries.values(
                *("game", "name", "streak", "saved_at", "hard_positions", "hard_finds", "surprise"),
                *("chances_offered", "chances_taken"),
                hidden=F("is_hidden"),
            )
        ),
        "games": (_game(match, row, player.pk) for match, row in games),
        "events": personal_events(player.pk),
        "groups": personal_groups(player),
        "reports_made": list(
            Report.objects.filter(reporter=player).values("kind", "name", "made_at")
        ),
        "rulings": list(told.order_by("pk").values("kind", "reason", "details", "made_at")),
    }


def _game(match: Match, row: Any, player: int) -> dict[str, Any]:
    # A classmate's name stays in the class.
    is_open = not match.terms.private
    copied = ("id", "mode", "variant", "status", "loser", "reason", "created_at", "finished_at")
    return {
        **{column: row[column] for column in copied},
        "seats": [
            {"kind": seat.kind, "name": seat.name if is_open or seat.player == player else None}
            for seat in match.seats
        ],
        "your_seats": match.seats_of(player),
        "unseen_news": any(seat in match.unseen for seat in match.seats_of(player)),
        "moves": read_moves(row["moves"]),
        "streak": match.streak,
    }
