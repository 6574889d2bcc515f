"""Writing a file whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from textgauge.registry.db.connections import log_of


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a draft to fill, which then becomes `path` in one step, or not at all."""
    draft = Path(f"{path}.draft")
    _discard(draft)
    try:
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        _discard(draft)


def _discard(draft: Path) -> None:
    draft.unlink(missing_ok=True)
    log_of(draft).unlink(missing_ok=True)
