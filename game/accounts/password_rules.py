"""Django's rules for a password, where its own messages do not come out whole in every language."""

from django.contrib.auth import password_validation
from django.utils.translation import gettext as _
from django.utils.translation import ngettext


class LongEnough(password_validation.MinimumLengthValidator):
    def get_error_message(self) -> str:
        return ngettext(
            "This password is too short. Use at least %(fewest)d character.",
            "This password is too short. Use at least %(fewest)d characters.",
            self.min_length,
        ) % {"fewest": self.min_length}


class UnlikeTheName(password_validation.UserAttributeSimilarityValidator):
    def get_error_message(self) -> str:
        return _("This password is too similar to your name or your email.")
