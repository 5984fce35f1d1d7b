"""Finds the text that is marked for translation. It needs GNU gettext."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import polib

from scripts.translations.catalogues import DOMAINS, ROOT

_PACKAGES = ("frontend", "game", "sixdots_site")
_STAFF_ONLY = (
    "frontend/templates/admin/*",
    "game/models/*",
    "game/moderation/actions/moderate.py",
    "game/moderation/actions/post.py",
    "game/moderation/queries.py",
    "game/moderation/staff/*",
)


def extract(root: Path = ROOT) -> dict[str, polib.POFile]:
    """Each domain's entries, untranslated."""
    # makemessages writes beside the sources and into the project's catalogues, so it gets a copy.
    with TemporaryDirectory() as folder:
        copy, skipped = Path(folder), shutil.ignore_patterns("__pycache__", "bundles", "locale")
        for package in _PACKAGES:
            shutil.copytree(root / package, copy / package, ignore=skipped)
        for script in copy.rglob("*.js"):
            # xgettext 0.21 ends the pattern /[^/]+/ at its second slash, and then skips text.
            script.write_bytes(script.read_bytes().replace(b"[^/]", rb"[^\/]"))
        (copy / "locale").mkdir()
        command = [sys.executable, "-m", "django", "makemessages", "--locale=en", "--verbosity=0"]
        command += ["--add-location=file", *(f"--ignore={each}" for each in _STAFF_ONLY)]
        no_project = {**os.environ, "DJANGO_SETTINGS_MODULE": ""}
        for domain in DOMAINS:
            subprocess.run([*command, f"--domain={domain}"], cwd=copy, env=no_project, check=True)
        return {each: polib.pofile(copy / f"locale/en/LC_MESSAGES/{each}.po") for each in DOMAINS}
