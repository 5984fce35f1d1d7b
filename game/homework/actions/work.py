"""Counting a pupil's work towards their tasks. Call these in the transaction that stores it."""

from collections import Counter
from collections.abc import Collection

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from game.events.actions.change import update_members
from game.groups.actions.keeping import note_use
from game.homework.kinds import DIFFICULTIES, LASTING_KINDS
from game.homework.queries.tasks import tasks_for
from game.learn.actions.progress import merge_progress
from game.learn.explore.findings import played_out
from game.models import Attempt, Event, Member, Player, Task, Work
from game.play.topics import tell_of_waiting
from game.referee.match import Match
from game.sim.puzzles import Grade
from game.sim.variants import BOARDS, CLASSIC


def _locked_work(task: Task, player: int) -> Work:
    return Work.objects.select_for_update().get_or_create(task=task, player_id=player)[0]


def _store(work: Work, task: Task) -> None:
    work.done = min(work.done, task.goal)
    if work.done == task.goal:
        work.finished_at = work.finished_at or timezone.now()
    work.save()
    if task.group:
        note_use(task.group)
        tell_of_waiting([work.player_id])
    # Homework too can be sent in a lesson, whose wall then counts who has finished.
    lessons = Q(event=task.event_id) if task.event_id else Q(event__group=task.group_id)
    places = Member.objects.filter(lessons, player=work.player_id).exclude(event__status="ended")
    for place in places.order_by("pk"):
        update_members(place.event_id, Member.objects.filter(pk=place.pk))


def _unfinished(player: int, *kinds: str) -> QuerySet[Task]:
    finished = Work.objects.filter(task=OuterRef("pk"), player=player, finished_at__isnull=False)
    return tasks_for(player).filter(~Exists(finished), kind__in=kinds).order_by("pk")


def _count_one(player: int, kind: str, difficulty: str) -> None:
    no_harder = DIFFICULTIES[: DIFFICULTIES.index(difficulty) + 1]
    for task in _unfinished(player, kind).filter(subject__in=no_harder):
        work = _locked_work(task, player)
        work.done += 1
        _store(work, task)


def count_puzzle(player: int, grade: Grade) -> None:
    """For a puzzle of the run that they have just solved without being shown a line."""
    _count_one(player, "puzzles", grade)


def count_win(match: Match) -> None:
    """A step of the finisher. A hint, an undo or preset lines make a game count for nothing."""
    is_unaided = not match.is_assisted and not match.start_ply
    is_practice = match.mode == "practice" and match.variant is CLASSIC
    if is_practice and is_unaided and match.loser is not None and match.loser not in match.people:
        for player in match.players:
            _count_one(player, "win", match.level)


def count_game_on_board(match: Match) -> None:
    """A step of the finisher."""
    if match.mode == "practice":
        for player in match.players:
            if boards := list(_unfinished(player, "board").filter(subject=match.variant.id)):
                count_lasting(boards, [player])


def count_lasting(tasks: Collection[Task], players: Collection[int]) -> None:
    """For chapters and boards, where what was done before the task was set counts too."""
    attempts = Attempt.objects.filter(player__in=players, kind__in=("course", "board"))
    solved = Counter(
        (player, key.partition("/")[0])
        for player, key in attempts.filter(is_solved=True).values_list("player", "key")
    )
    for task in tasks:
        for player in sorted(players):
            done = solved[player, task.subject]
            if task.kind == "board":
                done += played_out(player, BOARDS[task.subject]).filter(mode="practice").exists()
            if done and done > (work := _locked_work(task, player)).done:
                work.done = done
                _store(work, task)


def count_own_exercises(player: int) -> None:
    """After an exercise or a guess, and for someone who came to the class after a task was set."""
    if tasks := list(_unfinished(player, *LASTING_KINDS)):
        count_lasting(tasks, [player])


def hand_in(task: Task, player: int, answer: str) -> None:
    """A later answer replaces it, and keeps the time of the first."""
    work = _locked_work(task, player)
    work.answer, work.done = answer, 1
    _store(work, task)


def hand_over_work(guest: Player, owner: Player) -> None:
    """Where both have worked on a task, the account's work stands unless the guest got further."""
    _hand_over(guest.work.all(), owner)


def hand_over_with_place(event: Event, holder: Player, heir: Player) -> None:
    """An account or a browser's own guest keeps whatever it did outside this lesson."""
    if holder.is_pupil:
        hand_over_work(holder, heir)
        merge_progress(holder, heir)
    else:
        _hand_over(holder.work.filter(Q(task__event=event) | Q(task=event.task_id or 0)), heir)


def _hand_over(work: QuerySet[Work], heir: Player) -> None:
    further = work.filter(task=OuterRef("task"), done__gt=OuterRef("done"))
    heir.work.filter(Exists(further)).delete()
    work.exclude(task__in=heir.work.values("task")).update(player=heir)
