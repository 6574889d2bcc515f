"""Registries that are scored once, for all workers and for later runs of the tests.

One is scored again when the code that made it or an installed package has changed, and after
`pytest --cache-clear`.
"""

import hashlib
import inspect
import shutil
import sysconfig
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from filelock import FileLock

from textgauge.registry.db.database import FILE_NAME, Registry

ROOT = Path(__file__).resolve().parents[1]
KEPT = ROOT / ".pytest_cache" / "d" / "registries"


def copy_of(fill, home):
    """A registry in `home`, as `fill(registry)` leaves an empty one. Patch nothing before this."""
    home.mkdir(parents=True, exist_ok=True)
    shutil.copy(_kept_file(fill), home / FILE_NAME)
    return Registry(home)


@cache
def _kept_file(fill):
    folder = KEPT / f"{fill.__module__}.{fill.__name__}"
    folder.mkdir(parents=True, exist_ok=True)
    made_by = hashlib.sha256(_code() + Path(inspect.getfile(fill)).read_bytes()).hexdigest()
    path = folder / f"{made_by[:16]}.duckdb"
    with FileLock(folder / "lock"):
        if not path.exists():
            for outdated in folder.glob("*.duckdb"):
                outdated.unlink()
            with TemporaryDirectory(dir=folder) as home, pytest.MonkeyPatch.context() as patch:
                patch.setenv("TEXTGAUGE_REFERENCE", "off")
                fill(Registry(home))
                Path(home, FILE_NAME).replace(path)
    return path


@cache
def _code():
    """A digest of all that scoring depends on. Queries only read what it has stored."""
    patterns = ("bench/**/*.*", "registry/**/*.py", "registry/**/*.sql", "tests/*.py")
    files = {path for pattern in patterns for path in ROOT.glob(pattern)}
    files |= {ROOT / "tests" / "registry" / "stored.py"}
    packages = Path(sysconfig.get_path("purelib")).glob("*.dist-info")
    digest = hashlib.sha256(repr(sorted(package.name for package in packages)).encode())
    for path in sorted(files):
        if not {"__pycache__", "queries"} & set(path.relative_to(ROOT).parts):
            digest.update(path.read_bytes())
    return digest.digest()
