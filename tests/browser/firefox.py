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
OFF_THE_NETWORK = 'user_pref("network.dns.disabled", true);'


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
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while (found := self.evaluate(script)) != value:
            assert time.monotonic() < deadline, f"{script} is {found!r}, not {value!r}"
            time.sleep(0.1)

    def click(self, selector, text):
        element = (
            f"[...document.querySelectorAll({selector!r})]"
            f".find(element => element.textContent.endsWith({text!r}))"
        )
        self.wait_for(f"({element}.click(), true)", True)


@contextmanager
def firefox_tab(profile):
    (profile / "user.js").write_text(OFF_THE_NETWORK)
    options = ["--headless", "--window-size=1366,850", "--remote-debugging-port=0"]
    command = [FIREFOX, *options, "--profile", profile]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            announced = (re.search(r"ws://127\.0\.0\.1:\d+", line) for line in process.stderr)
            with connect(f"{next(filter(None, announced))[0]}/session", proxy=None) as socket:
                yield Tab(socket)
        finally:
            process.terminate()
