#!/usr/bin/env python3
"""Set up .venv in this checkout if it needs it, then do one thing there.

    python3 run.py demo      score the sample and open the dashboard
    python3 run.py test      run the tests; further arguments go to pytest
    python3 run.py setup     only set up, with the tools for tests and checks
    python3 run.py setup models     and with sentence-transformers, which brings PyTorch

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


def set_up(*extras: str) -> None:
    """Install the pinned versions with these extras, unless they are there already."""
    recipe = [(ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt")]
    digest = hashlib.sha256(b"".join([*recipe, bytes(ROOT)])).hexdigest()[:16]
    stamp = VENV / "installed"  # the digest, and then the extras
    made_from, *present = (stamp.read_text() if stamp.exists() else "").split(" ")
    if PYTHON.exists() and made_from == digest and set(extras) <= set(present):
        return
    print(f"Setting up {VENV}. This takes a few minutes, once.", file=sys.stderr)
    stamp.unlink(missing_ok=True)
    wanted = sorted({*extras, *present})
    project = f".[{','.join(wanted)}]" if wanted else "."
    install = ["-m", "pip", "install", "--quiet", "-c", "constraints.txt", "-e", project]
    try:
        if not (PYTHON.exists() and any(PYTHON.parent.glob("pip*"))):
            venv.create(VENV, with_pip=True, symlinks=os.name != "nt", clear=not PYTHON.exists())
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Could not create {VENV}: {error}\nOn Debian or Ubuntu, install python3-venv.")
    if subprocess.call([PYTHON, *install], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The installation failed, as pip says above. Run this again to retry.")
    stamp.write_text(" ".join([digest, *wanted]))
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
    if command == "setup":
        if set(arguments) - {"models"}:
            sys.exit(__doc__)
        set_up("test", *arguments)
    elif command == "test":
        set_up("test")
        os.chdir(ROOT)
        hand_over("-m", "pytest", "-n", "2", *arguments)
    else:
        set_up()
        hand_over("-P", "-m", "textgauge", command, *arguments)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    try:
        main(*sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
