import os
import sys

from django.core.management import execute_from_command_line

from sixdots_site import __version__


def main() -> None:
    if "--version" in sys.argv or sys.argv[1:] == ["version"]:
        # Django would print its own.
        print(__version__)
        return
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "sixdots_site.settings")
    execute_from_command_line(sys.argv)
