"""Says whether esbuild's bundles may stand in for the scripts and styles in `static/`.

They may while they were made from exactly those sources. Otherwise the sources are served as they
are, which takes more requests and shows every edit. `npm run bundle` makes the bundles.
"""

import hashlib
import json
from pathlib import Path
from typing import TypedDict

SOURCES = Path(__file__).parent / "static"
BUNDLES = Path(__file__).parent / "bundles"
MANIFEST_NAME = "manifest.json"


class Manifest(TypedDict):
    fingerprint: str
    files: dict[str, list[str]]
    """For each module that a page runs: the bundle that holds it, then all that this imports."""
    sources: dict[str, list[str]]
    """For each bundled script, the modules in it."""


def fingerprint(sources: Path = SOURCES) -> str:
    digest = hashlib.sha256()
    paths = [*sources.glob("css/*.css"), *sources.glob("js/**/*.js")]
    for name in sorted(path.relative_to(sources).as_posix() for path in paths):
        digest.update(name.encode() + (sources / name).read_bytes())
    return digest.hexdigest()


def fresh_manifest(bundles: Path = BUNDLES, sources: Path = SOURCES) -> Manifest | None:
    manifest: Manifest = json.loads((bundles / MANIFEST_NAME).read_bytes())
    return manifest if manifest["fingerprint"] == fingerprint(sources) else None
