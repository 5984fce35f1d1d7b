from django.urls import path
from django.views.generic import TemplateView

urlpatterns = [
    path("hall-of-fame", TemplateView.as_view(template_name="base.html"), name="hall-of-fame"),
]
