"""Running a checkout of Six Dots with its own environment."""

import gzip
import os
import sys
from pathlib import Path

from tests.support.server import ROOT, Server

DATA = Path(__file__).with_name("data")
FIRST_RELEASE, SECOND_RELEASE = "5e0f51d", "72c7a26"


def unpacked(release, name):
    return gzip.decompress((DATA / release / f"{name}.gz").read_bytes())


class Checkout:
    def __init__(self, folder=None):
        """Without a folder, this one."""
        self.folder = Path(folder).resolve() if folder else ROOT
        self.python = str(self.folder / ".venv/bin/python") if folder else sys.executable

    def server(self, data_dir, **variables):
        command = [self.python, str(self.folder / "manage.py")]
        return Server(data_dir, command=command, **variables).share_search_cache()


UNDER_TEST = Checkout(os.environ.get("SIXDOTS_TEST_CHECKOUT"))
