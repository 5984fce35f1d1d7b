"""Running a checkout of Six Dots with its own environment."""

import gzip
import json
import os
import subprocess
import sys
from pathlib import Path

from tests.support.server import ROOT, Server

DATA = Path(__file__).with_name("data")


def unpacked(name):
    return gzip.decompress((DATA / f"{name}.gz").read_bytes())


class Checkout:
    def __init__(self, folder=None):
        """Without a folder, this one."""
        self.folder = Path(folder).resolve() if folder else ROOT
        self.python = str(self.folder / ".venv/bin/python") if folder else sys.executable

    def server(self, data_dir, **variables):
        command = [self.python, str(self.folder / "manage.py")]
        return Server(data_dir, command=command, **variables).share_search_cache()

    def run(self, script, data_dir, *arguments):
        """Runs a script from this folder as a user of the checkout; returns its JSON output."""
        own = {"PYTHONPATH": str(self.folder), "DJANGO_SETTINGS_MODULE": "sixdots_site.settings"}
        done = subprocess.run(
            [self.python, Path(__file__).with_name(script), *arguments],
            env={**self.server(data_dir).environment, **own},
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)


UNDER_TEST = Checkout(os.environ.get("SIXDOTS_TEST_CHECKOUT"))
