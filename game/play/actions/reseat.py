"""Taking a player out of their games, when they are merged, deleted or banned."""

from contextlib import suppress
from functools import partial

from django.db.models import BigIntegerField, Case, F, Q, QuerySet, Value, When

from game.common.refusal import Refusal
from game.models import Game, Player
from game.models.game import HAS_OFFER, OFFER_FIELDS, PLAYER_FIELDS
from game.play.actions.change import Transition, change_game
from game.play.queries.games import challenges_to, games_of, unfinished_games_of
from game.referee import endings
from game.referee.match import Match
from game.referee.terms import modes_with


def change_each(games: QuerySet[Game], transition: Transition) -> None:
    for game_id in games.order_by("pk").values_list("pk", flat=True):
        change_game(game_id, transition)


def resign_all(games: QuerySet[Game], player: Player) -> None:
    unfinished = games.filter(finished_at=None)
    # Resigning one game of a match starts its next.
    while unfinished.exists():
        change_each(unfinished, partial(_resign_if_seated, player=player.pk))


def _resign_if_seated(match: Match, now: int, *, player: int) -> Match:
    """It may have ended a moment ago."""
    if match.is_over or not match.seats_of(player):
        return match
    return endings.resign(match, now, player=player)


def stop_shared_games(player: int) -> None:
    """Withdraws the player's offers, and calls off each game in which someone waits for them."""
    decline_challenges(Game.objects.all(), player)
    shared = games_of(player).filter(mode__in=modes_with("presence")).order_by("pk")
    # Offers first: a rematch that is accepted meanwhile is then among the unfinished games.
    change_each(shared.filter(HAS_OFFER, next_id=""), _without_offers)
    for game_id in shared.filter(finished_at=None).values_list("pk", flat=True):
        with suppress(Refusal):
            change_game(game_id, partial(endings.stop, reason="moderator"))


def decline_challenges(games: QuerySet[Game], invitee: int) -> None:
    change_each(games & challenges_to(invitee), _declined)


def withdraw_challenges(sender: int, invitee: int) -> None:
    sent = challenges_to(invitee) & unfinished_games_of(sender)
    change_each(sent, partial(_withdrawn, player=sender))


def _withdrawn(match: Match, now: int, *, player: int) -> Match:
    return endings.abort(match, now, player=player) if match.status == "waiting" else match


def _declined(match: Match, now: int) -> Match:
    return endings.end(match, now, "declined") if match.status == "waiting" else match


def _without_offers(match: Match, now: int) -> Match:
    return match if match.next_id else match._replace(offers=())


def reseat(games: QuerySet[Game], player: Player, heir: Player | None) -> None:
    decline_challenges(games, player.pk)
    seated = games & games_of(player.pk)
    if heir:
        # They would become challenges to oneself.
        decline_challenges(seated, heir.pk)
    reseat_by_id(list(seated.values_list("pk", flat=True)), player, heir)


def reseat_by_id(game_ids: list[str], player: Player, heir: Player | None) -> None:
    """The new revision makes every process read these games again before it writes to one."""
    # Were a seat in the condition, SQLite would search all of the player's games for these.
    games = Game.objects.filter(pk__in=game_ids)
    if heir is None:
        games.filter(HAS_OFFER, next_id="").update(**dict.fromkeys(OFFER_FIELDS))
    taker = Value(heir.pk if heir else None)
    seats = {
        field: Case(
            When(Q(**{field: player}), then=taker), default=field, output_field=BigIntegerField()
        )
        for field in PLAYER_FIELDS
    }
    games.update(**seats, revision=F("revision") + 1)
