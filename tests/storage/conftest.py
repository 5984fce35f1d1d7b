import shutil
from io import StringIO

import pytest
from django.core.management import call_command


@pytest.fixture
def data_dir(settings, tmp_path):
    """A data folder of the test's own. The database stays where it is."""
    settings.DATA_DIR = tmp_path / "data"
    settings.DATA_DIR.mkdir()
    yield settings.DATA_DIR
    shutil.rmtree(settings.DATA_DIR)


@pytest.fixture
def run(transactional_db, data_dir, monkeypatch):
    """Runs a command in this process, and returns what it printed."""
    # No server needs to notice a restore.
    monkeypatch.setattr("game.management.storage.replace.OUTAGE_AFTER_MS", 0)

    def run_command(*arguments):
        call_command(*map(str, arguments), stdout=(printed := StringIO()))
        return printed.getvalue()

    return run_command


@pytest.fixture
def back_up(run, tmp_path):
    def back_up_as(name="monday"):
        run("backup", tmp_path / name)
        return tmp_path / name

    return back_up_as


@pytest.fixture
def restore(run):
    return lambda file: run("restore", file, "--overwrite")
