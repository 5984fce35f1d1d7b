from django.urls import path

from game.groups.views import door, group, pupils, register

urlpatterns = [
    path("class/new", register.new_group, name="group-new"),
    path("class/<int:group_id>", group.group_page, name="group"),
    path("class/<int:group_id>/add", register.more_pupils, name="group-add"),
    path("class/<int:group_id>/cards", pupils.cards, name="group-cards"),
    path("class/<int:group_id>/register/<int:pupil_id>", pupils.pupil_page, name="group-pupil"),
    path("class/<int:group_id>/settings", group.settings_page, name="group-settings"),
    path("class/<int:group_id>/delete", group.delete, name="group-delete"),
    path("class/<int:group_id>/teach/<str:key>", group.invitation, name="group-invitation"),
    path("j/<str:code>/keep", group.keep, name="event-keep"),
    path("j/<str:code>/names", door.forgotten_card, name="forgotten-card"),
    path("join/card", door.scanned_card, name="scanned-card"),
    path("join/card/code", door.card_page, name="card"),
    path("join/card/next", door.after_card, name="after-card"),
]
