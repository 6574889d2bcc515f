#!/usr/bin/env python3
"""Set up .venv in this checkout if it needs it, then do one thing there.

    python3 run.py demo      score the sample and open the dashboard
    python3 run.py test      run the tests; further arguments go to pytest
    python3 run.py setup     only set up, with the tools for tests and checks

Any other textgauge command works too, such as: python3 run.py score reviews.csv
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)


def set_up(with_tools: bool) -> None:
    """Install the pinned versions, unless they are there already."""
    recipe = [(ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt")]
    digest = hashlib.sha256(b"".join([*recipe, bytes(ROOT)])).hexdigest()[:16]
    basic, full = VENV / f"installed-{digest}", VENV / f"installed-{digest}-test"
    if PYTHON.exists() and (full.exists() or (basic.exists() and not with_tools)):
        return
    print(f"Setting up {VENV}. This takes a few minutes, once.", file=sys.stderr)
    for stamp in VENV.glob("installed-*"):
        stamp.unlink()
    project = ".[test]" if with_tools else "."
    install = ["-m", "pip", "install", "--quiet", "-c", "constraints.txt", "-e", project]
    try:
        if not (PYTHON.exists() and any(PYTHON.parent.glob("pip*"))):
            venv.create(VENV, with_pip=True, symlinks=os.name != "nt", clear=not PYTHON.exists())
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Could not create {VENV}: {error}\nOn Debian or Ubuntu, install python3-venv.")
    if subprocess.call([PYTHON, *install], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The installation failed, as pip says above. Run this again to retry.")
    (full if with_tools else basic).touch()
    print(f"Done. The textgauge command is in {PYTHON.parent}.", file=sys.stderr)


def hand_over(*arguments: str) -> None:
    """Become the environment's Python, so that Ctrl-C and the exit status are its own."""
    command = [str(PYTHON), *arguments]
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


def main(command: str, *arguments: str) -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"textgauge needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    set_up(with_tools=command in ("setup", "test"))
    if command == "test":
        os.chdir(ROOT)
        hand_over("-m", "pytest", "-n", "2", *arguments)
    elif command != "setup":
        hand_over("-P", "-m", "textgauge", command, *arguments)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    try:
        main(*sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
