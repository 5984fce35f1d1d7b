"""Makes `frontend/bundles` with esbuild. With `--check`, only says whether they are up to date."""

import argparse
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from frontend.bundling import BUNDLES, MANIFEST_NAME, SOURCES, Manifest, fingerprint

_ROOT = Path(__file__).parents[1]
ESBUILD = _ROOT / "node_modules/.bin/esbuild"

_EVERY_PAGE = "js/ui/every-page.js"
_FIRST_PAGE = "js/pages/streak.js"
_STYLES = ("css/shared.css", "css/streak.css")
_MODULE_TAG = re.compile(r"""\{%\s*module\s+["']([^"']+)""")
_OPTIONS = (
    "--bundle",
    "--minify",
    "--splitting",
    "--format=esm",
    "--charset=utf8",
    "--external:*.woff2",
    "--outbase=.",
    "--outdir=out",
    "--chunk-names=js/chunks/[hash]",
    "--metafile=meta.json",
    "--log-level=warning",
)


def _oldest_browsers() -> str:
    """Each is listed like `firefox >= 115`."""
    listed = json.loads((_ROOT / "package.json").read_bytes())["browserslist"]
    return ",".join(listed).replace(" >= ", "").replace("ios_saf", "ios")


def _esbuild(folder: Path, *arguments: str) -> Any:
    """Returns esbuild's account of what it read and wrote."""
    command = [str(ESBUILD), *_OPTIONS, f"--target={_oldest_browsers()}", *arguments]
    subprocess.run(command, cwd=folder, check=True)
    return json.loads((folder / "meta.json").read_bytes())


def _imports(described: Any) -> list[str]:
    return [each["path"] for each in described["imports"] if each["kind"] == "import-statement"]


def _modules_in_templates() -> list[str]:
    pages = (_ROOT / "frontend/templates").rglob("*.html")
    return sorted({name for page in pages for name in _MODULE_TAG.findall(page.read_text("utf-8"))})


def _write_shared_module(folder: Path) -> str:
    """Every script imports it, so what the first page needs is one chunk and not a dozen."""
    needed = _imports(_esbuild(folder, _FIRST_PAGE)["inputs"][_FIRST_PAGE])
    shutil.rmtree(folder / "out")
    imports = (f'import "./{name}";' for name in (_EVERY_PAGE, *needed))
    (folder / "shared.js").write_text("".join(imports))
    return "shared.js"


def _manifest(outputs: dict[str, Any], modules: list[str], sources: Path) -> Manifest:
    scripts = {path: each for path, each in sorted(outputs.items()) if path.endswith(".js")}
    holders = {source: path for path, each in scripts.items() for source in each["inputs"]}

    def files(module: str) -> list[str]:
        found = [holders[module]]
        for path in found:
            found += [each for each in _imports(scripts[path]) if each not in found]
        return [path.removeprefix("out/") for path in found]

    return {
        "fingerprint": fingerprint(sources),
        "files": {module: files(module) for module in modules},
        "sources": {
            path.removeprefix("out/"): [name for name in each["inputs"] if name.startswith("js/")]
            for path, each in scripts.items()
        },
    }


def bundle(target: Path, sources: Path = SOURCES) -> None:
    """Replaces `target`. It works on a copy, so that no path of this machine gets into a hash."""
    with TemporaryDirectory() as scratch:
        folder = Path(shutil.copytree(sources, Path(scratch, "static")))
        modules, shared = _modules_in_templates(), _write_shared_module(folder)
        outputs = _esbuild(folder, *modules, *_STYLES, f"--inject:{shared}")["outputs"]
        manifest = json.dumps(_manifest(outputs, modules, sources), indent=1)
        (folder / "out" / MANIFEST_NAME).write_text(manifest + "\n")
        shutil.rmtree(target, ignore_errors=True)
        shutil.copytree(folder / "out", target)


def _contents(folder: Path) -> dict[Path, bytes]:
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.*")}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.bundle", description=__doc__)
    parser.add_argument("--check", action="store_true")
    if not parser.parse_args().check:
        bundle(BUNDLES)
        return
    with TemporaryDirectory() as scratch:
        bundle(Path(scratch))
        if _contents(Path(scratch)) != _contents(BUNDLES):
            sys.exit("frontend/bundles is out of date. Run: npm run bundle")


if __name__ == "__main__":
    main()
