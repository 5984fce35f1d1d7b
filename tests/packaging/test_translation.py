"""The steps that docs/architecture.md gives for adding a language."""

import re
import shutil
import sys

from tests.support.server import ROOT, Server
from tests.support.tools import require


def test_a_new_language_reaches_pages_scripts_and_refusals(tmp_path, visit):
    require(shutil.which("xgettext"), "GNU gettext", "apt install gettext")
    copy = tmp_path / "copy"
    for folder in ("frontend", "game", "sixdots_site"):
        shutil.copytree(ROOT / folder, copy / folder)
    shutil.copy(ROOT / "manage.py", copy)
    (copy / "frontend/locale").mkdir(exist_ok=True)
    with (copy / "sixdots_site/settings/site.py").open("a") as settings:
        settings.write('LANGUAGES.append(("fr", "Français"))\n')

    server = Server(tmp_path / "data", command=[sys.executable, "manage.py"], cwd=copy)
    for domain in ("django", "djangojs"):
        server.manage("makemessages", "-l", "fr", "-d", domain, "--no-wrap")
        catalogue = copy / f"frontend/locale/fr/LC_MESSAGES/{domain}.po"
        marked = re.sub(r'(msgid "([^"%\n]+)"\nmsgstr) ""', r'\1 "«\2»"', catalogue.read_text())
        catalogue.write_text(marked)
    server.manage("compilemessages")

    try:
        visitor, french = visit(server.start()), {"headers": {"Accept-Language": "fr"}}
        page = visitor.get("/", **french).text
        assert "«Hall of Fame»" in page
        script = visitor.get(re.search(r'src="(/text/[^"]+)"', page)[1], **french).text
        assert "\\u00abYour turn\\u00bb" in script
        assert visitor.get("/api/games/x", **french).json()["error"]["message"].startswith("«")
    finally:
        server.stop()
