"""Storing a subscription, and whether it still holds."""

from typing import Any

from django.db.models import Q
from django.forms import model_to_dict
from django.utils.translation import gettext as _

from game.common.refusal import Refusal
from game.live.clock import service_clock
from game.live.jobs import wake_jobs
from game.models import Login, Player, PushNotice, PushSubscription
from game.play.queries.waiting import read_waiting
from game.play.topics import tell_of_waiting
from game.players.actions.guard import on_behalf_of, player_gone
from game.players.queries.logins import find_player
from game.push.news import news_in

MOST_FOR_A_PLAYER = 20

_THE_BROWSERS = ("login", "player", "endpoint", "p256dh", "auth")


def subscribe(wanted: PushSubscription) -> None:
    """A browser has one address, so it passes to whoever subscribes there next."""
    player = wanted.player
    if player.has_card:
        raise Refusal("not_allowed", _("Pupils get no notifications."))
    same = PushSubscription.objects.filter(**model_to_dict(wanted, _THE_BROWSERS))
    # Pages repeat it as they open.
    if same.filter(language=wanted.language).exists():
        return
    with on_behalf_of(player):
        if not Login.objects.select_for_update().filter(pk=wanted.login_id, player=player):
            raise player_gone()
        if same.update(language=wanted.language):
            return
        oldest = player.push_subscriptions.exclude(login=wanted.login_id).order_by("-pk")
        replaced = Q(login=wanted.login_id) | Q(endpoint=wanted.endpoint)
        surplus = Q(pk__in=list(oldest.values_list("pk", flat=True)[MOST_FOR_A_PLAYER - 1 :]))
        PushSubscription.objects.filter(replaced | surplus).delete()
        wanted.save()
        watch_deadlines(player)
        tell_of_waiting([player.pk])


def watch_deadlines(player: Player) -> None:
    """For a new subscription or newly merged games. What waits already counts as told."""
    subscriptions = list(player.push_subscriptions.all())
    if not subscriptions:
        return
    now, items = service_clock.now(), read_waiting([player.pk])[player.pk].items
    PushNotice.objects.bulk_create(
        (
            PushNotice(subscription=each, game=item.match.id, told=news.key, due_at=news.until)
            for item in items
            if (news := news_in(item, player.pk, now))
            for each in subscriptions
        ),
        ignore_conflicts=True,
    )
    wake_jobs(PushNotice)


def holder_of(subscription: PushSubscription) -> Player | None:
    """None if its login has lapsed or passed to someone else, which no write may have shown yet."""
    player = find_player(subscription.login_id)
    is_held = player and player.pk == subscription.player_id and not player.has_card
    return player if is_held else None


def personal_subscriptions(player: Player) -> list[Any]:
    """For the download. An address and its keys are left out, as a password is."""
    return list(player.push_subscriptions.order_by("pk").values("origin", "language", "created_at"))
