"""docker-compose.yml as Compose reads it. This needs no Docker engine, and starts nothing."""

import os
import re
import shutil
import subprocess
import sys
from ipaddress import ip_network

import pytest
import yaml

from tests.support.server import ROOT, Server
from tests.support.tools import require

REQUIRED = {
    "SIXDOTS_DOMAIN": "sim.example.org",
    "SIXDOTS_SECRET_KEY": "0123456789abcdef" * 4,
    "POSTGRES_PASSWORD": "for/postgres#100%acorn",
    "REDIS_PASSWORD": "for/redis#100%acorn",
}

SET_BY_COMPOSE = {"SIXDOTS_PUBLIC_URL", "SIXDOTS_TRUSTED_PROXIES", "DATABASE_URL", "REDIS_URL"}
LIST_SETTINGS_READ = """
import importlib, os, re
read = set()
class Noting(dict):
    def get(self, name, *default):
        read.add(name)
        return super().get(name, *default)
os.environ = Noting(os.environ)
importlib.import_module("sixdots_site.settings")
print(*filter(re.compile("SIXDOTS_|.*_(URL|PASSWORD)$").match, read))
"""


def find_compose():
    if standalone := shutil.which("docker-compose"):
        return [standalone]
    # A Docker client may come without the plugin.
    plugin = ["docker", "compose"]
    if shutil.which("docker") and subprocess.run([*plugin, "version"]).returncode == 0:
        return plugin
    return None


def compose_config(variables):
    command = require(find_compose(), "Compose", "install docker-compose")
    return subprocess.run(
        [*command, "--env-file", ".env.example", "config"],
        cwd=ROOT,
        env={"PATH": os.environ["PATH"], **variables},
        capture_output=True,
        text=True,
    )


@pytest.fixture(scope="module")
def services():
    done = compose_config(REQUIRED)
    assert done.returncode == 0, done.stderr
    return yaml.safe_load(done.stdout)["services"]


@pytest.mark.parametrize("missing", REQUIRED)
def test_no_secret_has_a_default(missing):
    done = compose_config({name: value for name, value in REQUIRED.items() if name != missing})
    assert done.returncode != 0
    assert "set it in .env" in done.stderr


def test_every_service_is_checked_and_only_caddy_is_public(services):
    assert set(services) == {"app1", "app2", "postgres", "redis", "caddy"}
    assert all(service["healthcheck"]["test"] for service in services.values())
    assert [name for name, service in services.items() if "ports" in service] == ["caddy"]
    assert [name for name, service in services.items() if "volumes" not in service] == ["redis"]


def test_every_setting_that_is_read_is_documented_and_reaches_the_apps(tmp_path):
    urls = {"DATABASE_URL": "postgres://127.0.0.1/unused", "REDIS_URL": "redis://127.0.0.1"}
    reader = Server(tmp_path, command=[sys.executable, "-c", LIST_SETTINGS_READ], cwd=ROOT, **urls)
    read = set(reader.manage().split())
    table = (ROOT / "docs/hosts/settings.md").read_text().split("\n## ")[0]
    rows = re.findall(r"^\| (`.*?`) \|", table, re.MULTILINE)
    assert set(re.findall(r"`(\w+)`", " ".join(rows))) == read

    assert "SIXDOTS_DATA_DIR=/data" in (ROOT / "Dockerfile").read_text()
    read.remove("SIXDOTS_DATA_DIR")
    chosen = {name: f"the host's {name}" for name in read - SET_BY_COMPOSE}
    services = yaml.safe_load(compose_config(REQUIRED | chosen).stdout)["services"]
    for app in ("app1", "app2"):
        assert set(services[app]["environment"]) == read
        assert services[app]["environment"].items() >= chosen.items()


def test_an_upgrade_builds_the_caddyfile_in(services):
    """Compose does not notice that a mounted file has changed."""
    assert [volume["type"] for volume in services["caddy"]["volumes"]] == ["volume"]
    stage = (ROOT / "Dockerfile").read_text().split(f"AS {services['caddy']['build']['target']}")[1]
    assert "COPY Caddyfile /etc/caddy/Caddyfile" in stage.split("FROM")[0]


def test_the_network_has_ipv6():
    [network] = yaml.safe_load(compose_config(REQUIRED).stdout)["networks"].values()
    [addresses] = network["ipam"]["config"]
    assert network["enable_ipv6"]
    assert ip_network(addresses["subnet"]).subnet_of(ip_network("fd00::/8"))


def test_the_apps_settings_pass_the_deployment_check(services, tmp_path):
    app = Server(tmp_path, **services["app1"]["environment"])
    assert "no issues" in app.manage("check", "--deploy", "--fail-level", "WARNING")


def test_the_files_that_the_image_copies_serve_and_pass_its_health_check(services, tmp_path, visit):
    instructions = [line.split() for line in (ROOT / "Dockerfile").read_text().splitlines() if line]
    assert [words[1] for words in instructions if words[0] == "USER"] == ["10001"]
    allowed = (ROOT / ".dockerignore").read_text().split()
    for source in (words[1] for words in instructions if words[0] == "COPY"):
        assert f"!{source}" in allowed
        copy = shutil.copytree if (ROOT / source).is_dir() else shutil.copy
        copy(ROOT / source, tmp_path / source)
    server = Server(tmp_path / "data", command=[sys.executable, str(tmp_path / "manage.py")])
    probe = services["app1"]["healthcheck"]["test"][-1].replace("8000", str(server.port))
    try:
        assert visit(server.start()).create("streak")["status"] == "playing"
        assert subprocess.run([sys.executable, "-c", probe]).returncode == 0
    finally:
        server.stop()
    assert subprocess.run([sys.executable, "-c", probe], capture_output=True).returncode == 1
