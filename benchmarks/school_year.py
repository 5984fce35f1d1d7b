"""Fills a class with a year of games and homework."""

from datetime import timedelta
from itertools import cycle
from random import Random

from django.db import transaction
from django.utils import timezone

from game.groups.actions.create import create_group
from game.homework.actions.tasks import set_homework
from game.homework.actions.totals import count_newcomers
from game.homework.kinds import DueDate, TaskRequest
from game.models import Group, Player, Work
from game.models.group import MOST_PUPILS
from game.play.actions.store import insert_games
from game.players.guest_names import friendly_name
from game.referee.endings import end
from game.referee.match import new_game_id
from game.referee.seating import set_up
from game.sim.position import Position
from game.sim.variants import CLASSIC

_TASKS = (
    TaskRequest(kind="chapter", chapter="poison"),
    TaskRequest(kind="puzzles"),
    TaskRequest(kind="win"),
    TaskRequest(kind="question", question="Why can the game never be a draw?"),
)
_ANSWER = "Five lines leave each dot, so three share a colour. Their ends make a triangle."
_DIFFERENT_GAMES = 2_000


def _careless_game(rng: Random) -> Position:
    position = Position.start(CLASSIC)
    while not position.is_over:
        position = position.play(*rng.choice(position.safe_moves() or position.legal_moves()))
    return position


@transaction.atomic
def fill_class(
    teacher: Player, name: str, games: int, tasks: int, pupils: int = MOST_PUPILS
) -> Group:
    """Each pupil has `games` practice games, and has finished four fifths of the tasks."""
    rng, names = Random(1), set[str]()
    while len(names) < pupils:
        names.add(friendly_name())
    group = create_group(teacher, name, sorted(names))
    players = [pupil.player for pupil in group.pupils.select_related("player")]
    endings = [_careless_game(rng) for _ in range(min(games * pupils, _DIFFERENT_GAMES))]
    for player in players:
        start = set_up(
            0, mode="practice", position=Position.start(CLASSIC), host=player.as_seat(), seat=1
        )
        matches = []
        for position in rng.choices(endings, k=games):
            game = new_game_id()
            played = start._replace(id=game, series=game, position=position)
            matches.append(end(played, 0, reason="closed", loser=position.loser))
        insert_games(matches, 0)
    count_newcomers(group)

    for number, asked in zip(range(tasks), cycle(_TASKS)):
        day = timezone.localdate() + timedelta(days=7 - 4 * (tasks - number))
        task = set_homework(group, asked, DueDate(due=day, utc_offset=0))
        assert task.late_at
        in_time = min(task.late_at - timedelta(days=1), timezone.now())
        Work.objects.bulk_create(
            Work(task=task, player=player, done=rng.randrange(task.goal))
            if rng.random() < 0.2
            else Work(
                task=task,
                player=player,
                done=task.goal,
                finished_at=in_time,
                answer=_ANSWER * (task.kind == "question"),
            )
            for player in players
        )
    return group
