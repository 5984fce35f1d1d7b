"""The parts of homework that other features' pages show."""

from typing import Any

from django import template

from game.homework.kinds import MOST_PUZZLES
from game.homework.queries.tasks import Progress, homework_of
from game.learn.course.lessons import CHAPTER_NAMES
from game.models import Player
from game.models.homework import MAX_QUESTION_LENGTH

register = template.Library()


@register.simple_tag
def homework_to_do(player: Player | None) -> list[Progress]:
    everything = homework_of(player.pk) if player and player.is_pupil else []
    return [each for each in everything if not each.finished_at]


@register.simple_tag
def task_choices() -> dict[str, Any]:
    return {"chapters": CHAPTER_NAMES, "puzzles": MOST_PUZZLES, "length": MAX_QUESTION_LENGTH}
