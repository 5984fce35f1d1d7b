"""The forms of the account pages."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from allauth.account import forms as allauth
from allauth.core import context
from django import forms
from django.conf import settings
from django.core.validators import MaxLengthValidator
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods

from game.accounts.actions.mail import ask_for_reset_links
from game.accounts.passwords import account_with, form_receipt
from game.common.refusal import Refusal
from game.models import Account
from game.players.actions.guard import for_account

MAX_PASSWORD_LENGTH = 256
MAX_EMAIL_LENGTH = 254

_NEW_PASSWORD_HELP = _("At least 8 characters, and not a common one.")


form_page = require_http_methods(["GET", "HEAD", "POST"])


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


@contextmanager
def as_form_error() -> Iterator[None]:
    """Shows a refusal in the form. `rate_limited` stays one, for its status and Retry-After."""
    try:
        yield
    except Refusal as refusal:
        if refusal.code == "rate_limited":
            raise
        raise forms.ValidationError(refusal.message) from None


def _name_field(**options: Any) -> forms.CharField:
    """With no length of its own: `clean_name` measures a name once it is trimmed and composed."""
    attributes = {"autocomplete": "username", "dir": "auto", "spellcheck": "false"}
    required = {"required": _("Type a name first.")}
    widget = forms.TextInput(attributes)
    return forms.CharField(label=_("Name"), widget=widget, error_messages=required, **options)


def _email_field(**options: Any) -> forms.EmailField:
    widget = forms.EmailInput({"autocomplete": "email"})
    return forms.EmailField(max_length=MAX_EMAIL_LENGTH, widget=widget, **options)


def _require_password(account: Account, password: str) -> str:
    if not account_with(context.request, account.username, password):
        raise forms.ValidationError(_("That is not your password. Try again."))
    return password


class _InOurWords(forms.Form):
    """Gives allauth's fields this site's labels, and a longest password."""

    labels: dict[str, Any] = {}

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        for name, field in self.fields.items():
            field.label = self.labels.get(name, field.label)
            field.help_text = _NEW_PASSWORD_HELP if name == "password1" else ""
            field.widget.attrs.pop("placeholder", None)
            if isinstance(field.widget, forms.PasswordInput):
                field.validators.append(MaxLengthValidator(MAX_PASSWORD_LENGTH))


class LogInForm(_InOurWords, allauth.LoginForm):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.fields["login"] = _name_field()


class SignUpForm(_InOurWords, allauth.SignupForm):
    labels = {"password2": _("Password again")}
    field_order = ["username", "password1", "password2", "email"]
    # A program that posts the form without this gets the guest's games with no question.
    ask_first = forms.BooleanField(required=False, initial=True, widget=forms.HiddenInput)

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.fields["username"] = _name_field(help_text=_("Other players will see it."))
        self.fields["email"] = _email_field(
            label=_("Email (optional)"),
            required=False,
            help_text=_("Only used to reset a forgotten password. We send a link to confirm it.")
            if settings.CAN_SEND_MAIL
            else _("Only for resetting a password, once this site is set up to send mail."),
        )

    def try_save(self, request: HttpRequest) -> Any:
        with as_form_error():
            return super().try_save(request)


class _NewPasswordForm(_InOurWords):
    labels = {"password1": _("New password"), "password2": _("New password again")}
    user: Account

    def save(self) -> None:
        self.user.set_password(self.cleaned_data["password1"])
        self.user.password_receipt = form_receipt(context.request)
        with for_account(self.user):
            self.user.save(update_fields=["password", "password_receipt"])


class ResetForm(_NewPasswordForm, allauth.ResetPasswordKeyForm):
    pass


class ChangePasswordForm(_NewPasswordForm, allauth.ChangePasswordForm):
    labels = {**_NewPasswordForm.labels, "oldpassword": _("Current password")}

    def clean_oldpassword(self) -> str:
        return _require_password(self.user, self.cleaned_data["oldpassword"])

    def clean_password1(self) -> str:
        password: str = self.cleaned_data["password1"]
        if password == self.cleaned_data.get("oldpassword"):
            raise forms.ValidationError(_("That is the password you have now. Choose a new one."))
        return password


class ResetRequestForm(forms.Form):
    """Not allauth's, which looks the address up and sends the mail while the asker waits."""

    email = _email_field(label=_("Email"))

    def save(self, request: HttpRequest) -> None:
        ask_for_reset_links(request, self.cleaned_data["email"])


class NameForm(forms.Form):
    name = _name_field()


class ConfirmForm(forms.Form):
    """Asks an account for its password, since the device may have been left logged in."""

    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        max_length=MAX_PASSWORD_LENGTH,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, account: Account | None, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.account = account
        if account is None:
            del self.fields["password"]

    def clean_password(self) -> str:
        assert self.account is not None
        return _require_password(self.account, self.cleaned_data["password"])


class EmailForm(ConfirmForm):
    field_order = ["email", "password"]
    email = _email_field(
        label=_("Email"), required=False, help_text=_("Leave it empty to remove it.")
    )
