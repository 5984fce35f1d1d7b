"""Reading groups."""

from datetime import datetime

from django.db.models import Count, QuerySet

from game.models import Group, Player, Pupil, Teacher
from game.models.group import GROUPS_KEPT, WARNING_TIME
from game.names.keys import name_order


def taught_by(player: int) -> QuerySet[Group]:
    teaching = Teacher.objects.filter(player=player).values("group")
    return Group.objects.filter(pk__in=teaching).order_by("name", "pk")


def with_pupil_counts(groups: QuerySet[Group]) -> QuerySet[Group]:
    return groups.annotate(pupil_count=Count("pupils"))


def taught_only_by(player: int) -> QuerySet[Group]:
    return taught_by(player).annotate(staff=Count("teachers")).filter(staff=1)


def warned_about(player: int) -> QuerySet[Group]:
    return taught_by(player).exclude(warned_at=None)


def by_name(pupils: QuerySet[Pupil]) -> list[Pupil]:
    return sorted(pupils, key=lambda pupil: name_order(pupil.name))


def expired_groups(now: datetime) -> QuerySet[Group]:
    return Group.objects.filter(used_at__lt=now - GROUPS_KEPT, warned_at__lt=now - WARNING_TIME)


def personal_groups(player: Player) -> dict[str, object]:
    """For the data download. It holds no card, as that would open a pupil's work to its reader."""
    taught = [
        {
            "name": group.name,
            "created_at": group.created_at,
            "used_at": group.used_at,
            "pupils": [pupil.name for pupil in group.pupils.order_by("pk")],
            "lessons": list(group.lessons.order_by("created_at").values_list("pk", flat=True)),
        }
        for group in taught_by(player.pk)
    ]
    own = Pupil.objects.filter(player=player).select_related("group").first()
    pupil = own and {"class": own.group.name, "name": own.name, "created_at": own.created_at}
    return {"taught": taught, "pupil": pupil}
