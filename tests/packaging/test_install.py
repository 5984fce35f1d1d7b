"""Each way of getting Six Dots, tried from a copy of the tracked files."""

import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.client import worst_move
from tests.support.server import ROOT, Server
from tests.support.tools import require


def run(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    require(shutil.which("git") and (ROOT / ".git").exists(), "A git checkout", "clone the project")
    copy = tmp_path_factory.mktemp("checkout")
    for name in run("git", "ls-files", "-z", cwd=ROOT).split("\0"):
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    identity = ("-c", "user.name=Tests", "-c", "user.email=tests@localhost")
    for command in (("init",), ("add", "."), (*identity, "commit", "-m", "Copy")):
        run("git", *command, cwd=copy)
    return copy


def assert_plays(server, visit):
    try:
        player = visit(server.wait_until_ready())
        for page in ("/", "/learn/how-to-play", "/hall-of-fame"):
            assets = re.findall(r'"(/static/[^"]+)"', player.get(page).text)
            assert assets
            assert all(player.get(path).ok for path in assets)
        assert "Bestenliste" in player.get("/", headers={"Accept-Language": "de"}).text
        assert player.finish_streak_game(worst_move)["status"] == "finished"
        lost = player.end_streak(1)
        assert (
            player.post("/api/hall-of-fame", {"game": lost["id"], "name": "Ada"}).json()["rank"]
            == 1
        )
    finally:
        server.stop()
    assert "Traceback" not in server.log


def install(target, tmp_path, *options):
    """Into a new environment; returns its `sixdots` command."""
    run(sys.executable, "-m", "venv", "--without-pip", tmp_path / "env")
    python = tmp_path / "env/bin/python"
    run(
        sys.executable, "-m", "pip", "--python", python, "install", "--no-compile", *options, target
    )
    return python.with_name("sixdots")


def test_a_wheel_brings_its_dependencies_and_plays_outside_the_checkout(checkout, tmp_path, visit):
    run(sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path, checkout)
    (wheel,) = tmp_path.glob("*.whl")
    command = install(wheel, tmp_path, "--constraint", ROOT / "requirements.txt")
    assert_plays(Server(tmp_path / "data", command=[command]).launch(), visit)


def test_an_install_from_a_git_url_plays_outside_the_checkout(checkout, tmp_path, visit):
    command = install(f"git+{checkout.as_uri()}", tmp_path, "--no-deps")
    # The wheel's test installs the dependencies; this one borrows them.
    (packages,) = (tmp_path / "env/lib").glob("*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    assert_plays(Server(tmp_path / "data", command=[command]).launch(), visit)


def test_scripts_run_sets_a_fresh_clone_up_once_and_serves(checkout, tmp_path, visit):
    # `Server` adds the word "serve", which the script supplies itself.
    command = ["sh", "-c", 'shift; exec "$0" "$@"', checkout / "scripts/run"]
    server = Server(tmp_path / "data", command=command)
    run(checkout / "scripts/setup", "requirements.txt")
    assert_plays(server.launch(), visit)
    assert "Installing" not in server.log
    assert server.url in server.log


def test_git_set_up_as_on_windows_checks_out_scripts_that_a_shell_can_run(checkout, tmp_path):
    run("git", "clone", "--config", "core.autocrlf=true", checkout, tmp_path)
    for name in ("scripts/run", "scripts/setup", "scripts/test", ".env.example", "Caddyfile"):
        assert b"\r" not in (tmp_path / name).read_bytes()


def needed_here(lines):
    return [each for each in map(Requirement, lines) if not each.marker or each.marker.evaluate()]


def test_the_pins_cover_the_declared_dependencies():
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    lines = (ROOT / "requirements.txt").read_text().splitlines()
    pins = {
        pin.name: str(pin.specifier).removeprefix("==")
        for pin in needed_here(line for line in lines if not line.startswith("#"))
    }
    for requirement in needed_here(declared):
        assert pins[canonicalize_name(requirement.name)] in requirement.specifier
