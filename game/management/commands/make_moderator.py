from argparse import ArgumentParser
from getpass import getpass
from typing import Any

from django.contrib.auth.models import Group, Permission
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection

from game.accounts.actions.sign_up import sign_up
from game.common.refusal import Refusal
from game.models import Account
from game.names.rules import clean_name
from game.players.queries.names import find_account

GROUP = "Moderators"


class Command(BaseCommand):
    help = "Makes an account a moderator."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="the name that the account logs in with")
        how = parser.add_mutually_exclusive_group()
        how.add_argument("--create", action="store_true", help="make the account; asks a password")
        how.add_argument("--revoke", action="store_true", help="take the role away")

    def handle(self, *arguments: Any, **options: Any) -> None:
        if not connection.introspection.table_names():
            # The site has never been served.
            call_command("migrate", verbosity=0)
        name, revoke = options["name"], options["revoke"]
        account = _create(name) if options["create"] else find_account(name)
        if account is None:
            raise CommandError(f"No account is called {name}. Sign up first, or add --create.")
        group, _ = Group.objects.get_or_create(name=GROUP)
        group.permissions.add(
            Permission.objects.get(content_type__app_label="game", codename="moderate")
        )
        (account.groups.remove if revoke else account.groups.add)(group)
        account.is_staff = account.is_superuser or not revoke
        account.save(update_fields=["is_staff"])
        outcome = "is no longer a moderator" if revoke else "can now moderate at /admin/"
        self.stdout.write(f"{account.username} {outcome}")


def _create(name: str) -> Account:
    try:
        account = Account(username=clean_name(name))
        password = getpass("Password: ")
        if password != getpass("Password again: "):
            raise CommandError("The two passwords differ.")
        validate_password(password, account)
        account.set_password(password)
        sign_up(account, None)
    except Refusal as refusal:
        raise CommandError(refusal.message) from None
    except ValidationError as problem:
        raise CommandError(" ".join(problem.messages)) from None
    except EOFError:
        raise CommandError("No password was typed.") from None
    return account
