"""The steps that docs/testing.md gives for adding a language."""

import re
import shutil
import sys

from tests.support.server import ROOT, Server
from tests.support.tools import require


def test_a_new_language_reaches_pages_scripts_refusals_and_sockets(tmp_path, visit):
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

        game_id = visitor.create("local")["id"]
        in_french, in_english = visitor.open(game_id, **french), visitor.open(game_id)
        for socket, is_translated in ((in_french, True), (in_english, False)):
            # The first is refused by the socket itself, and the second on the database's thread.
            for message in ({"type": "pick", "dot": 9}, {"type": "undo", "ply": 0}):
                socket.send(**message)
                assert socket.expect("error")["message"].startswith("«") == is_translated
    finally:
        server.stop()
