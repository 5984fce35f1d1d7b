"""Says whether esbuild's bundles may stand in for the scripts and styles in `static/`.

They may while they were made from exactly those sources. Otherwise the sources are served as they
are, which takes more requests and shows every edit. `npm run bundle` makes the bundles.
"""

import hashlib
import json
import os
from functools import cache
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


@cache
def read_files(folder: Path) -> dict[str, bytes]:
    """Every file under the folder, by its name in a URL, in the same order on any system.

    A process reads it once, so that it serves the very bytes that its version is a hash of.
    """
    files: dict[str, bytes] = {}
    for parent, _, names in os.walk(folder):
        prefix = "".join(f"{part}/" for part in Path(parent).relative_to(folder).parts)
        files |= {prefix + name: Path(parent, name).read_bytes() for name in names}
    return dict(sorted(files.items()))


def fingerprint(sources: Path = SOURCES) -> str:
    digest = hashlib.sha256()
    for name, content in read_files(sources).items():
        if name.startswith(("css/", "js/")) and name.endswith((".css", ".js")):
            digest.update(name.encode() + content)
    return digest.hexdigest()


def fresh_manifest(bundles: Path = BUNDLES, sources: Path = SOURCES) -> Manifest | None:
    manifest: Manifest = json.loads((bundles / MANIFEST_NAME).read_bytes())
    return manifest if manifest["fingerprint"] == fingerprint(sources) else None
