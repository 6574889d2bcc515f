"""A real `textgauge dashboard` process for tests and benchmarks."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil

COMMAND = [
    sys.executable,
    "-P",
    "-c",
    "from textgauge.commands.cli import main; main()",
    "dashboard",
]
PACK = os.environ.get("TEXTGAUGE_REFERENCE", "")  # for benchmarks; empty means the shipped one


class Dashboard:
    """Serves the data folder `home` on a free port. Leaving `with` ends it and its workers."""

    def __init__(self, home, *options, cwd=None, **environment):
        self.home, self.options, self.cwd = home, options, cwd or home.parent
        self.environment = {"TEXTGAUGE_REFERENCE": "off", **environment}
        self.log = home.with_name(f"{home.name}-server.log")
        self.port = 0
        self.workers = []

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()
        for worker in self.workers:
            with suppress(psutil.NoSuchProcess):
                for process in [*worker.children(recursive=True), worker]:
                    process.kill()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def start(self):
        """Start, on the same port as before if this is a restart."""
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*COMMAND, "--port", str(self.port), "--no-browser", *self.options],
                cwd=self.cwd,
                env={**os.environ, "TEXTGAUGE_HOME": str(self.home), **self.environment},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        announced = re.search(r":(\d+)/", self.process.stdout.readline())
        assert announced, f"the dashboard did not start:\n{self.log.read_text()}"
        self.port = int(announced[1])
        named = re.search("the link in (.*)", self.process.stdout.readline())
        self.link_file = named and Path(named[1])

    def kill(self):
        """End the server as a crash would. Its workers live on."""
        if self.process.poll() is None:
            self.workers += psutil.Process(self.process.pid).children()
            self.process.kill()
        self.process.wait()
        self.process.stdout.close()
        if self.link_file:
            shutil.rmtree(self.link_file.parent, ignore_errors=True)
