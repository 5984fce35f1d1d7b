from django.urls import URLPattern, path
from django.views.generic import TemplateView

from game.learn.explore import views as explore
from game.learn.framing import View, framable
from game.learn.views import course, pages, review, sheets


def _template(name: str) -> View:
    return TemplateView.as_view(template_name=f"learn/{name}.html")


def _page(route: str, view: View, name: str, **arguments: bool) -> URLPattern:
    return path(route, framable(view), arguments, name)


urlpatterns = [
    _page("learn", _template("index"), "learn"),
    _page("learn/how-to-play", pages.how_to_play, "how-to-play"),
    _page("learn/lesson", pages.lesson, "lesson"),
    _page("learn/course", course.contents, "course"),
    _page("learn/course/coach", _template("coach"), "coach"),
    _page("learn/course/<slug:name>", course.chapter, "chapter"),
    _page("learn/missed", _template("missed"), "missed"),
    _page("learn/analysis", pages.analysis, "analysis"),
    _page("learn/daily", pages.puzzles, "daily", daily=True),
    _page("learn/puzzles", pages.puzzles, "puzzles", daily=False),
    _page("learn/no-draw", _template("no_draw"), "no-draw"),
    _page("learn/teachers", _template("teachers"), "teachers"),
    _page("learn/investigation", explore.investigation, "investigation"),
    _page("learn/sheets", sheets.sheets, "sheets"),
    path("explore", explore.explore, name="explore"),
    path("explore/<slug:board_id>", explore.explore, name="explore-board"),
    path("g/<str:game_id>/review", review.review, name="review"),
]
