"""Tags for whose site this is. Error pages and mail have no context, so these are no variables."""

from django import template
from django.conf import settings

register = template.Library()


@register.simple_tag
def site_name() -> str:
    return str(settings.SITE_NAME)
