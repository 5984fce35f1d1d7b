import gc
import os
import sys

from django.core.management import execute_from_command_line

from sixdots_site import __version__

_OBJECTS_AT_START = 1_000_000


def _start_sooner() -> None:
    # Starting makes little garbage. `Service.start` sets the threshold for serving.
    gc.set_threshold(_OBJECTS_AT_START)
    # `serve` speaks no TLS, and Twisted loads all that it has for it unless this import fails.
    sys.modules["OpenSSL"] = None  # type: ignore[assignment]


def main() -> None:
    if "--version" in sys.argv or sys.argv[1:] == ["version"]:
        # Django would print its own.
        print(__version__)
        return
    if sys.argv[1:2] == ["serve"]:
        _start_sooner()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "sixdots_site.settings")
    execute_from_command_line(sys.argv)
