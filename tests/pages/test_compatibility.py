"""The compatibility linter finds what has broken old browsers, and leaves the rest alone."""

import shutil
import subprocess

from tests.support.server import ROOT
from tests.support.tools import require

TOO_NEW = [
    ("js", "AbortSignal.timeout(1);"),
    ("js", "menu.hidePopover();"),
    ("js", "form.ariaBusy = 'true';"),
    ("js", "[].toSorted();"),
    ("js", "requestIdleCallback(go);"),
    ("js", "/(?<!a)b/.test(text);"),
    ("js", "/[a--b]/v.test(text);"),
    ("css", "a { --dot: max(1px, 8cqw) }"),
    ("css", "a:has(b) { top: 0 }"),
    ("css", "a { text-decoration: underline 3px red }"),
    ("css", "a { color: color-mix(in srgb, red, blue) }"),
    ("css", "a { grid-template-columns: subgrid }"),
    ("css", "a { user-select: none }"),
    ("css", "a { & b { top: 0 } }"),
    ("css", "@media (width > 1px) { a { top: 0 } }"),
    ("html", '<div class="{% if a %}b{% endif %}" popover></div>'),
]
FINE = [
    ("js", "new AbortController().signal; [].at(-1); new Set().size;"),
    ("js", "// compat: checked first\nnavigator.share();"),
    ("css", "@supports (width: 1cqw) { a { width: 1cqw } }"),
    ("css", "a { -webkit-user-select: none; user-select: none; height: 100dvh }"),
    ("html", '<dialog title="popover" hidden></dialog>'),
]


def test_it_names_each_file_that_needs_a_newer_browser(tmp_path):
    node = require(shutil.which("node"), "Node", "apt install nodejs npm")
    require((ROOT / "node_modules/css-tree").exists(), "css-tree", "run npm ci")
    sources = {}
    for number, (kind, source) in enumerate(TOO_NEW + FINE):
        path = tmp_path / f"{number}.{kind}"
        path.write_text(source)
        sources[str(path)] = source
    command = [node, ROOT / "scripts/compat/check.js", tmp_path]
    ran = subprocess.run(command, capture_output=True, text=True)
    assert (ran.returncode, ran.stderr) == (1, "")
    named = {sources[line.rsplit(":1: ", 1)[0]] for line in ran.stdout.splitlines()}
    assert named == {source for _, source in TOO_NEW}
