from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.core import signing
from django.db import migrations, models

_BACKEND = "game.accounts.passwords.PasswordBackend"
_SALT = "django.contrib.sessions.SessionStore"
_ROWS_AT_ONCE = 2_000


def trust_stored_addresses(apps: Any, editor: Any) -> None:
    accounts = apps.get_model("game", "Account").objects.using(editor.connection.alias)
    accounts.exclude(email="").update(is_email_confirmed=True)


def rename_login_backend(apps: Any, editor: Any) -> None:
    """A login stores its backend's import path, which was another in the first release."""
    logins = apps.get_model("game", "Login").objects.using(editor.connection.alias)
    rows = logins.filter(player__account__isnull=False).order_by("pk")
    last = ""
    while batch := list(rows.filter(pk__gt=last).values_list("pk", "session_data")[:_ROWS_AT_ONCE]):
        for last, stored in batch:
            try:
                data = signing.loads(stored, salt=_SALT)
            except signing.BadSignature:
                # Made under another secret key, so it opens no account.
                continue
            if data.get("_auth_user_backend", _BACKEND) != _BACKEND:
                data["_auth_user_backend"] = _BACKEND
                signed = signing.dumps(data, salt=_SALT, compress=True)
                logins.filter(pk=last).update(session_data=signed)


class Migration(migrations.Migration):
    dependencies = [("game", "0016_rematch_offers")]

    operations = [
        migrations.RenameField("account", "sign_up_receipt", "password_receipt"),
        migrations.AlterField(
            "account",
            "password_receipt",
            models.TextField(
                db_default="",
                default="",
                editable=False,
                help_text="Of the form that set the password.",
            ),
        ),
        migrations.AddField(
            "account", "is_email_confirmed", models.BooleanField(db_default=False, default=False)
        ),
        migrations.CreateModel(
            name="OwedMail",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("reset", "Reset"), ("confirm", "Confirm")], max_length=10
                    ),
                ),
                ("address", models.EmailField(max_length=254)),
                ("site_url", models.TextField()),
                ("language", models.CharField(max_length=10)),
                ("asked_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("due_at", models.DateTimeField(db_index=True, help_text="The next try.")),
                ("tries", models.IntegerField(default=0)),
                ("problem", models.TextField(blank=True, help_text="Why the last try failed.")),
                (
                    "account",
                    models.ForeignKey(
                        help_text="Null for a reset until the sender has looked the address up.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="owed_mail",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("account", "kind"), name="one_mail_of_a_kind")
                ]
            },
        ),
        migrations.RunPython(trust_stored_addresses),
        migrations.RunPython(rename_login_backend),
    ]
