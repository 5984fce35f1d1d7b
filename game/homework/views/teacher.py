"""The pages on which a teacher sets homework and sees who understood."""

from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.common.paging import page_rows
from game.common.slow_queue import slow
from game.groups.access import find_pupil
from game.groups.views.frame import teachers_page
from game.homework.access import taught_task
from game.homework.actions.totals import count_newcomers
from game.homework.kinds import about
from game.homework.queries.grid import commonest_mistakes, read_rows
from game.homework.queries.tasks import everyones_progress, tasks_of
from game.homework.views.projected import Problem
from game.learn.queries.chances import chances_of
from game.models import Group
from game.play.queries.games import games_of
from game.play.views.lists import GAMES_PER_PAGE
from game.play.views.summaries import summarise_all
from game.players.actions.sit import guard_controls

TASKS_PER_PAGE = 10


@teachers_page
def homework(request: HttpRequest, group: Group) -> HttpResponse:
    is_finished = Q(work__finished_at__isnull=False, work__player__pupil__group=group)
    tasks = group.tasks.annotate(finished=Count("work", is_finished)).order_by("-due", "-pk")
    context = {
        "group": group,
        "tasks": [(task, about(task)) for task in tasks],
        "pupils": group.pupils.count(),
    }
    return render(request, "homework/set.html", context)


@slow("study")
@teachers_page
def progress(request: HttpRequest, group: Group) -> HttpResponse:
    count_newcomers(group)
    shown, pager = page_rows(request, tasks_of(group).count(), TASKS_PER_PAGE)
    tasks = list(tasks_of(group).reverse()[shown])
    rows = read_rows(list(group.pupils.all()), tasks)
    columns = [[cell for row in rows if (cell := row.cells[n])] for n in range(len(tasks))]
    context = {
        "group": group,
        "rows": rows,
        "columns": [
            (task, about(task), sum(bool(cell.finished_at) for cell in cells), len(cells))
            for task, cells in zip(tasks, columns, strict=True)
        ],
        "pager": pager,
        "problems": [Problem.of(each) for each in commonest_mistakes(group)],
    }
    return render(request, "homework/progress.html", context)


@slow("study")
@teachers_page
def pupil_work(request: HttpRequest, group: Group, pupil_id: int) -> HttpResponse:
    found = find_pupil(group, pupil_id)
    count_newcomers(group)
    [row] = read_rows([found], list(tasks_of(group).reverse()), answers=True)
    # The lessons of a class that they have left stay with that class.
    here = Q(event="") | Q(event__in=group.lessons.values("pk"))
    games = games_of(found.player_id).filter(here, status="finished").order_by("-finished_at", "pk")
    shown, pager = page_rows(request, games.count(), GAMES_PER_PAGE)
    context = {
        "group": group,
        "row": row,
        "cells": [cell for cell in row.cells if cell],
        "games": [
            (each, chances_of(each.match, each.match.seats_of(found.player_id)[0]))
            for each in summarise_all(games[shown], found.player_id)
        ],
        "pager": pager,
    }
    return render(request, "homework/pupil.html", context)


@never_cache
@require_safe
def task_work(request: HttpRequest, task_id: int) -> HttpResponse:
    task = taught_task(request, task_id)
    guard_controls(request)
    people = everyones_progress(task)
    context = {
        "task": task,
        "about": about(task),
        "people": people,
        "finished": sum(bool(own.finished_at) for _name, _player, own in people),
    }
    return render(request, "homework/work.html", context)
