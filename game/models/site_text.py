from django.db import models
from django.utils.translation import gettext_lazy as _

MAX_PAGE_TEXT_LENGTH = 5_000


class SiteText(models.Model):
    """What this site's own staff have written for its visitors."""

    class Place(models.TextChoices):
        NOTICE = "notice", _("Notice on every page")
        PRIVACY = "privacy", _("Privacy")
        ABOUT = "about", _("About")

    place = models.CharField(primary_key=True, max_length=10, choices=Place)
    text = models.TextField()
    until = models.DateTimeField(null=True, help_text="When it comes down by itself.")
    ruling_number = models.BigIntegerField(help_text="Its line in the audit log.")
