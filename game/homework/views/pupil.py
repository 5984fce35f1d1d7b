"""A pupil's list of homework, and the page that each task opens."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.homework.access import find_taught_task, own_task
from game.homework.actions.work import count_own_exercises
from game.homework.kinds import LASTING_KINDS
from game.homework.queries.tasks import homework_of, progress_in
from game.models import Pupil
from game.models.homework import MAX_ANSWER_LENGTH
from game.players.actions.lock import between_removals
from game.players.actor import actor_of, current_player_id


@never_cache
@require_safe
def homework(request: HttpRequest) -> HttpResponse:
    pupil = Pupil.objects.filter(player=current_player_id(request) or 0).first()
    if pupil is None:
        return redirect("join")
    everything = homework_of(pupil.player_id)
    context = {
        "pupil": pupil,
        "to_do": [each for each in everything if not each.finished_at],
        "done": [each for each in reversed(everything) if each.finished_at],
    }
    return render(request, "homework/homework.html", context)


@never_cache
@require_safe
def task(request: HttpRequest, task_id: int) -> HttpResponse:
    if find_taught_task(request, task_id):
        return redirect("task-work", task_id)
    own, player = own_task(request, task_id), actor_of(request).require_player().pk
    if own.kind in LASTING_KINDS and own.event_id:
        # They may have joined the lesson after it was set.
        with between_removals():
            count_own_exercises(player)
    progress = progress_in(own, player)
    if progress.about.elsewhere:
        return redirect(progress.about.elsewhere)
    context = {"task": own, "progress": progress, "most": MAX_ANSWER_LENGTH}
    return render(request, "homework/task.html", context)
