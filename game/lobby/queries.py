"""Reading seeks, blocks, the bots and the lobby."""

from collections import Counter, defaultdict
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from pydantic import BaseModel

from game.events.queries import public_arenas
from game.live.clock import service_clock
from game.live.presence import REQUEST_COUNTS_FOR_MS, attendance_now, players_online
from game.lobby.rules import ATTENDANCE_KEY, SEEK_OUTLASTS_FOLLOWING_MS
from game.models import Attendance, Block, Game, PairingHistory, Player, Seek
from game.models.attendance import BOT_ONLINE
from game.play.queries.reach import kept_apart
from game.ratings.queries.current import ratings_of
from game.sim.house_bots import HOUSE_BOTS

MOST_GAMES_LISTED = 24
MOST_BOTS_LISTED = 200


def _is_waiting(now: int) -> Q:
    follows = attendance_now(now).filter(room=ATTENDANCE_KEY, seat=OuterRef("player"))
    return Q(asked_at__gt=now - REQUEST_COUNTS_FOR_MS) | Q(Exists(follows))


def _may_be_paired() -> Q:
    unbanned = Q(player__banned_until=None) | Q(player__banned_until__lte=timezone.now())
    return unbanned & Q(player__is_bot=False)


def live_seeks(now: int) -> QuerySet[Seek]:
    return Seek.objects.filter(_is_waiting(now), _may_be_paired())


def dead_seeks(now: int) -> QuerySet[Seek]:
    just_left = Attendance.objects.filter(
        room=ATTENDANCE_KEY,
        seat=OuterRef("player"),
        changed_at__gt=now - SEEK_OUTLASTS_FOLLOWING_MS,
    )
    return Seek.objects.exclude((_is_waiting(now) | Q(Exists(just_left))) & _may_be_paired())


def kept_from_seekers() -> set[tuple[int, int]]:
    return kept_apart(Seek.objects.values_list("player", flat=True))


def blocks_by(player: int | None) -> list[Any]:
    """Each one's `id` and `name`."""
    return list(Block.objects.filter(blocker=player or 0).order_by("-pk").values("id", "name"))


class LobbyNow(NamedTuple):
    shared: dict[str, Any]
    """As a visitor sees it."""
    own_seeks: dict[int, list[dict[str, Any]]]
    """For each player who is kept apart from a seeker, the pools without such seekers."""

    def seen_by(self, player: int | None) -> dict[str, Any]:
        return self.shared | {"seeks": self.own_seeks.get(player or 0, self.shared["seeks"])}


def _pools(waiting: Counter[tuple[str, bool]]) -> list[dict[str, Any]]:
    return [
        {"variant": variant, "rated": rated, "waiting": count}
        for (variant, rated), count in sorted(waiting.items())
    ]


def read_lobby() -> LobbyNow:
    now = service_clock.reading()
    seeks = live_seeks(now).values_list("player", "variant", "is_rated")
    pool_of = {player: (variant, rated) for player, variant, rated in seeks}
    waiting = Counter(pool_of.values())
    unreachable: dict[int, Counter[tuple[str, bool]]] = defaultdict(Counter)
    for player, seeker in sorted(kept_from_seekers()) if pool_of else ():
        if seeker in pool_of:
            unreachable[player][pool_of[seeker]] += 1
    in_play = Game.objects.filter(mode="paired", finished_at=None).order_by("-created_at")
    arenas = [
        {"code": each.code, "name": each.name, "status": each.status, "variant": each.variant}
        | {"members": each.member_count}  # type: ignore[attr-defined]
        for each in public_arenas()
    ]
    shared = {
        "online": players_online(now),
        "seeks": _pools(waiting),
        "playing": in_play.count(),
        "games": list(in_play.values_list("pk", flat=True)[:MOST_GAMES_LISTED]),
        "events": [arena["code"] for arena in arenas],
        "arenas": arenas,
    }
    return LobbyNow(shared, {each: _pools(waiting - less) for each, less in unreachable.items()})


class Bot(BaseModel):
    name: str
    rating: int
    house: bool
    online: bool


def list_bots(variant: str) -> list[Bot]:
    """House bots from the weakest, then accounts: those online first, then the strongest."""
    marks = attendance_now(service_clock.reading()).filter(seat=BOT_ONLINE)
    online = set(map(int, marks.values_list("room", flat=True)))
    accounts = Player.objects.filter(is_bot=True).exclude(banned_until__gt=timezone.now())
    by_need = accounts.annotate(is_online=Q(pk__in=online) | Q(pk=0)).order_by("-is_online", "-pk")
    names = dict(by_need.values_list("pk", "name")[:MOST_BOTS_LISTED])
    ratings = ratings_of(list(names), variant)
    house = [
        Bot(name=bot.name, rating=bot.rating(variant), house=True, online=True)
        for bot in HOUSE_BOTS.values()
    ]
    others = [
        Bot(name=name, rating=round(ratings[pk]), house=False, online=pk in online)
        for pk, name in names.items()
    ]
    return house + sorted(others, key=lambda bot: (not bot.online, -bot.rating))


def personal_lobby_data(player: int) -> dict[str, object]:
    """For the data download. Who has blocked the player is those people's own data."""
    switches = Player.objects.filter(pk=player).values("takes_challenges", "takes_guests").get()
    history = PairingHistory.objects.filter(player=player)
    return {
        "seek": Seek.objects.filter(player=player).values("variant", "is_rated").first(),
        "pairing": history.values("no_shows", "wait_until", "played_at").first(),
        "blocked": [block["name"] for block in blocks_by(player)],
        **switches,
    }
