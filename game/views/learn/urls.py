from django.urls import path
from django.views.generic import TemplateView

urlpatterns = [
    path("learn", TemplateView.as_view(template_name="base.html"), name="learn"),
    path("learn/how-to-play", TemplateView.as_view(template_name="base.html"), name="how-to-play"),
]
