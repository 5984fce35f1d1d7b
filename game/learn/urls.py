from django.urls import path
from django.views.generic import TemplateView

from game.learn.views import course, pages, review

urlpatterns = [
    path("learn", TemplateView.as_view(template_name="learn/index.html"), name="learn"),
    path("learn/how-to-play", pages.how_to_play, name="how-to-play"),
    path("learn/lesson", pages.lesson, name="lesson"),
    path("learn/course", course.contents, name="course"),
    path(
        "learn/course/coach", TemplateView.as_view(template_name="learn/coach.html"), name="coach"
    ),
    path("learn/course/<slug:name>", course.chapter, name="chapter"),
    path("learn/missed", TemplateView.as_view(template_name="learn/missed.html"), name="missed"),
    path("learn/analysis", pages.analysis, name="analysis"),
    path("learn/daily", pages.puzzles, {"daily": True}, name="daily"),
    path("learn/puzzles", pages.puzzles, {"daily": False}, name="puzzles"),
    path("learn/no-draw", TemplateView.as_view(template_name="learn/no_draw.html"), name="no-draw"),
    path(
        "learn/teachers", TemplateView.as_view(template_name="learn/teachers.html"), name="teachers"
    ),
    path("learn/sheets", pages.sheets, name="sheets"),
    path("g/<str:game_id>/review", review.review, name="review"),
]
