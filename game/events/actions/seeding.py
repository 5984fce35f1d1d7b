"""The order of a tournament's members, which is fixed at its start."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.common.refusal import Refusal
from game.events.actions.join import delete_member, drop_requests
from game.events.formats import Seeding
from game.events.formats.in_rounds import InRounds
from game.events.places import able_to_play, as_places
from game.models import Event, Member
from game.models.event import NEVER_CAME
from game.play.actions.store import system_random
from game.ratings.queries.current import ratings_of


def set_seeding(event: Event, seeding: Seeding | None, order: list[int]) -> None:
    """Whoever is not in `order`, as by joining later, comes after those who are."""
    if event.status != "open":
        raise Refusal("not_allowed", _("The seeds are fixed once the tournament has started."))
    if not (seeding or order) or (order and seeding not in (None, "host")):
        raise Refusal("bad_request", _("Give either an order of players or a way to seed them."))
    if event.members.filter(pk__in=order, is_removed=False).count() < len(order):
        raise Refusal("bad_request", _("The order may name each player here only once."))
    event.seeding = seeding or "host"
    if order or event.seeding != "host":
        number_seeds(event, order)


def number_seeds(event: Event, order: list[int]) -> None:
    event.members.exclude(seed=None).update(seed=None)
    seeded = [Member(pk=member, seed=seed) for seed, member in enumerate(order, 1)]
    Member.objects.bulk_update(seeded, ["seed"])


def entrants(event: Event) -> list[int]:
    """Those who would play if it began now, best first. Equal ratings are drawn by lot."""
    places = as_places(able_to_play(event.code).exclude(NEVER_CAME))
    if event.seeding == "host":
        places.sort(key=lambda place: (place.seed is None, place.seed or 0))
    else:
        system_random.shuffle(places)
    if event.seeding == "rating":
        ratings = ratings_of((place.player or 0 for place in places), event.variant)
        places.sort(key=lambda place: -ratings[place.player or 0])
    return [place.id for place in places]


def close_entry(event: Event, its_format: InRounds) -> None:
    order, fewest = entrants(event), its_format.fewest_members
    if len(order) < fewest:
        problem = ngettext(
            "This tournament needs at least %(fewest)d player.",
            "This tournament needs at least %(fewest)d players.",
            fewest,
        )
        raise Refusal("not_allowed", problem % {"fewest": fewest})
    drop_requests(event, event.members.filter(NEVER_CAME))
    for member in event.members.filter(is_withdrawn=True, is_removed=False):
        delete_member(event, member)
    event.members.exclude(pk__in=order).update(is_removed=True, ready_at=None, claimant=None)
    number_seeds(event, order)
