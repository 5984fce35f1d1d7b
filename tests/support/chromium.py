"""The system's Chromium, kept to loopback."""

import os
import shutil
from typing import Any


def find_chromium(*, full: bool = False) -> str | None:
    """Prefers the headless shell, which opens a page for under half the processor time.

    Only the `full` browser has a back/forward cache and notifications.
    """
    names = ["chromium", "chromium-browser", "google-chrome"]
    if not full:
        names.insert(0, "chromium-headless-shell")
    installed = next(filter(None, map(shutil.which, names)), None)
    return os.environ.get("SIXDOTS_TEST_CHROMIUM") or installed


def launch_options(*, full: bool = False) -> dict[str, Any]:
    """For Playwright. `sixdots.lan` is loopback under a name that counts as insecure HTTP."""
    rules = "--host-resolver-rules=MAP sixdots.lan 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    return {
        "executable_path": find_chromium(full=full),
        "args": ["--disable-quic", "--no-proxy-server", rules],
    }
