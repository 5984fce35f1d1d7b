from django.urls import path

from game.homework.views import projected, pupil, teacher

urlpatterns = [
    path("homework", pupil.homework, name="homework"),
    path("tasks/<int:task_id>", pupil.task, name="task"),
    path("tasks/<int:task_id>/work", teacher.task_work, name="task-work"),
    path("tasks/<int:task_id>/answers", projected.answers, name="task-answers"),
    path("class/<int:group_id>/homework", teacher.homework, name="group-homework"),
    path("class/<int:group_id>/progress", teacher.progress, name="group-progress"),
    path("class/<int:group_id>/progress/<int:pupil_id>", teacher.pupil_work, name="pupil-work"),
    path("class/<int:group_id>/positions/<int:mistake>", projected.position, name="group-position"),
]
