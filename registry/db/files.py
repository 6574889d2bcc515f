"""Files that are written whole or not at all, and folders that only their owner can read."""

import os
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from glob import escape
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

T = TypeVar("T")

# On Windows a file cannot be replaced or removed while it is read, nor read while it is replaced.
SHARING_SECONDS = 2.0 if sys.platform == "win32" else 0.0


def patiently(act: Callable[[], T]) -> T:
    """Do something to a file that another process may have open for a moment."""
    deadline = time.monotonic() + SHARING_SECONDS
    while time.monotonic() < deadline:
        with suppress(PermissionError):
            return act()
        time.sleep(0.01)
    return act()


@contextmanager
def replacing(path: Path, *, private: bool = False) -> Iterator[Path]:
    """Give a draft to fill, which then becomes `path` in one step, or not at all.

    A file that is replaced keeps its permissions. A new one is its owner's alone if `private`.
    """
    # The folder hides the draft from other accounts, and takes whatever is left beside it.
    with TemporaryDirectory(prefix=_draft_prefix(path), dir=path.parent) as folder:
        draft = Path(folder, path.name)
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        elif private:
            draft.chmod(0o600)
        patiently(lambda: draft.replace(path))


def remove_drafts(path: Path) -> None:
    """Remove what killed processes left of their drafts of `path`."""
    for draft in path.parent.glob(f"{escape(_draft_prefix(path))}*"):
        remove(draft)


def remove(path: Path) -> None:
    """Remove a file or a folder, if it is there."""
    if path.is_dir() and not path.is_symlink():
        patiently(lambda: shutil.rmtree(path))
    else:
        patiently(lambda: path.unlink(missing_ok=True))


def private_folder(path: Path) -> Path:
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
    return path


def close_to_others(path: Path) -> None:
    """Take away the permissions of other accounts, if the path is there and is ours."""
    with suppress(FileNotFoundError, PermissionError):
        path.chmod(path.stat().st_mode & 0o700)


def _draft_prefix(path: Path) -> str:
    return f"{path.name[:50]}.draft"  # a long name must leave room for the rest
