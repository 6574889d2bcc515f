"""Headless Firefox, through its own WebDriver BiDi. Playwright drives only its patched build."""

import json
import re
import shutil
import subprocess
import time
from contextlib import contextmanager

from websockets.sync.client import connect

from tests.browser.driving import PATIENCE_MS

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")


def wait_until(look, value, what):
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while (found := look()) != value:
        assert time.monotonic() < deadline, f"{what} is {found!r}, not {value!r}"
        time.sleep(0.1)


class Tab:
    def __init__(self, socket):
        self.socket = socket
        self.send("session.new", capabilities={})
        self.context = self.send("browsingContext.create", type="tab")["context"]

    def send(self, method, **parameters):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": parameters}))
        reply = json.loads(self.socket.recv(PATIENCE_MS / 1000))
        assert reply["type"] == "success", reply
        return reply["result"]

    def visit(self, url):
        self.send("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def evaluate(self, script):
        """The script's value, or None if it fails."""
        target = {"context": self.context}
        reply = self.send("script.evaluate", expression=script, target=target, awaitPromise=False)
        return reply.get("result", {}).get("value")

    def wait_for(self, script, value):
        wait_until(lambda: self.evaluate(script), value, script)

    def click(self, selector, text):
        element = (
            f"[...document.querySelectorAll({selector!r})]"
            f".find(element => element.textContent.endsWith({text!r}))"
        )
        self.wait_for(f"({element}.click(), true)", True)


@contextmanager
def firefox_tab(profile):
    """Downloads go to the profile's folder."""
    preferences = {
        "network.dns.disabled": True,
        "browser.download.folderList": 2,
        "browser.download.dir": str(profile),
    }
    lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});" for k, v in preferences.items())
    (profile / "user.js").write_text("\n".join(lines))
    options = ["--headless", "--window-size=1366,850", "--remote-debugging-port=0"]
    command = [FIREFOX, *options, "--profile", profile]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            announced = (re.search(r"ws://127\.0\.0\.1:\d+", line) for line in process.stderr)
            with connect(f"{next(filter(None, announced))[0]}/session", proxy=None) as socket:
                yield Tab(socket)
        finally:
            process.terminate()
