"""The system's Firefox and WebKitGTK. Playwright drives only its own patched builds of them.

Both take WebDriver's commands: Firefox over its Marionette socket, WebKitGTK over HTTP.
"""

import base64
import json
import os
import shutil
import signal
import socket
import subprocess
from contextlib import ExitStack, contextmanager

import requests

from tests.support.services import free_port, is_listening, wait_until
from tests.support.tools import require

PATIENCE = 60


class Window:
    """`send(command, body)` takes Marionette's names for the commands."""

    def __init__(self, send):
        self.send = send

    def goto(self, url):
        self.send("Navigate", {"url": url})

    def evaluate(self, expression):
        return self.send("ExecuteScript", {"script": f"return {expression}", "args": []})

    def wait_for(self, expression):
        wait_until(lambda: self.evaluate(f"Boolean({expression})"), PATIENCE, expression)

    def click(self, selector):
        """With the real pointer, once the element is the one that a click there reaches."""
        spot = f"""((element) => {{
          const box = element?.getBoundingClientRect();
          const at = box && [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
          return at && element.contains(document.elementFromPoint(...at)) && at;
        }})(document.querySelector({selector!r}))"""
        self.wait_for(spot)
        x, y = self.evaluate(spot)
        steps = [{"type": "pointerMove", "x": x, "y": y, "duration": 0}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.send("PerformActions", {"actions": [{"type": "pointer", "id": "m", "actions": steps}]})

    def pdf(self, width_cm, height_cm):
        return base64.b64decode(
            self.send("Print", {"page": {"width": width_cm, "height": height_cm}})
        )


@contextmanager
def _listening(command, port, home):
    """Runs a program with a home of its own, and ends it with all that it started."""
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8"}
    with (home / "log").open("w") as log:
        process = subprocess.Popen(
            command, env=environment, stdout=log, stderr=log, start_new_session=True
        )
    try:
        wait_until(lambda: is_listening(port), PATIENCE, command[0])
        yield
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait()


def _marionette_packet(stream):
    length = b""
    while (byte := stream.read(1)).isdigit():
        length += byte
    return json.loads(stream.read(int(length)))


@contextmanager
def firefox(home):
    installed = shutil.which("firefox-esr") or shutil.which("firefox")
    program = os.environ.get("SIXDOTS_TEST_FIREFOX") or installed
    require(program, "Firefox", "apt install firefox-esr, or set SIXDOTS_TEST_FIREFOX")
    port = free_port()
    # Without name look-ups it reaches only the addresses that a test gives it.
    choices = {"marionette.port": port, "network.dns.disabled": True, "network.proxy.type": 0}
    lines = (f"user_pref({name!r}, {json.dumps(value)});\n" for name, value in choices.items())
    (home / "user.js").write_text("".join(lines))
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", home]
    with ExitStack() as stack:
        stack.enter_context(_listening(command, port, home))
        line = stack.enter_context(socket.create_connection(("127.0.0.1", port), PATIENCE))
        stream = stack.enter_context(line.makefile("rb"))

        def send(name, body):
            packet = json.dumps([0, 1, f"WebDriver:{name}", body]).encode()
            line.sendall(b"%d:%s" % (len(packet), packet))
            _, _, error, answer = _marionette_packet(stream)
            assert not error, error
            return answer.get("value")

        _marionette_packet(stream)
        send("NewSession", {})
        send("SetWindowRect", {"width": 1280, "height": 900})
        yield Window(send)


_ROUTES = {
    "Navigate": "url",
    "ExecuteScript": "execute/sync",
    "PerformActions": "actions",
}


@contextmanager
def webkit(home):
    how = "apt install webkit2gtk-driver xvfb xauth"
    driver = require(shutil.which("WebKitWebDriver"), "WebKitGTK", how)
    screen = require(shutil.which("xvfb-run"), "Xvfb", how)
    port = free_port()
    with _listening([screen, "-a", driver, f"--port={port}"], port, home):

        def post(path, body):
            answer = requests.post(f"http://127.0.0.1:{port}/{path}", json=body, timeout=PATIENCE)
            assert answer.ok, answer.text
            return answer.json()["value"]

        session = f"session/{post('session', {'capabilities': {}})['sessionId']}"
        post(f"{session}/window/rect", {"width": 1200, "height": 900})
        yield Window(lambda name, body: post(f"{session}/{_ROUTES[name]}", body))
