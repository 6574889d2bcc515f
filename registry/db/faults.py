"""Saying what is wrong, and the cure, when the disk or the registry's file fails."""

import errno
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb

from textgauge.bench.errors import TextgaugeError

# DuckDB tells these faults apart only by their wording.
_HELD = re.compile("set lock on file|different configuration|already open|used by another process")
_FULL = re.compile("No space left|File too large|quota exceeded|not enough space")
_READ_ONLY = re.compile("Permission denied|Read-only file system|Access is denied")
_TOO_NEW = re.compile("newer version of DuckDB|we can only read version")
_DAMAGED = re.compile("not a valid DuckDB|[Cc]orrupt|read enough bytes|[Ss]erializ|replaying WAL")


class RegistryBusyError(TextgaugeError):
    """Another program has the file. Trying again later may work."""

    def __init__(self, cause: str, cure: str) -> None:
        super().__init__(cause, " ", cure)
        self.cause = cause


def damaged(path: Path, reason: str) -> TextgaugeError:
    return TextgaugeError(
        f"The registry {path} cannot be read: {reason}. It has been left as it is. Put a copy "
        "from a backup in its place, or move it away to start an empty registry."
    )


def too_new(path: Path) -> TextgaugeError:
    return TextgaugeError(
        f"The registry {path} was written by a newer release of textgauge, and has been left as "
        "it is. Upgrade textgauge, or set TEXTGAUGE_HOME to another folder."
    )


@contextmanager
def explaining_faults(path: Path) -> Iterator[None]:
    """Turn faults of the disk and of the file at `path` into messages. Bugs pass through."""
    try:
        yield
    except RuntimeError as error:
        if str(error) == "Query interrupted":  # what DuckDB makes of Ctrl-C
            raise KeyboardInterrupt from None
        raise
    except (duckdb.ProgrammingError, duckdb.DataError, duckdb.IntegrityError):
        raise  # these may quote users' words, which could pass for any of the faults
    except (duckdb.Error, OSError) as error:
        explanation = _explain(error, path)
        if explanation is None:
            raise
        raise explanation from error


def _explain(error: Exception, path: Path) -> TextgaugeError | None:
    text, folder = str(error).replace(str(path.parent), ""), path.parent
    if _HELD.search(text):
        holder = re.search(r"PID \d+", text)
        return RegistryBusyError(
            f"Another program{f' ({holder[0]})' if holder else ''} has the registry {path} open, "
            "perhaps a notebook.",
            "Close its connection and try again; stored results are safe.",
        )
    if _FULL.search(text):
        return TextgaugeError(
            f"The disk that holds {folder} is full. Free some space and try again; "
            "stored results are safe."
        )
    if _READ_ONLY.search(text) or getattr(error, "errno", None) == errno.EPERM:
        return TextgaugeError(
            f"The data folder {folder} cannot be written to, or holds files that you may not "
            "read. Change its permissions, or set TEXTGAUGE_HOME to a folder of your own."
        )
    if isinstance(error, OSError):
        return TextgaugeError(
            f"The data folder {folder} cannot be used: {error.strerror or error}. "
            "Set TEXTGAUGE_HOME to a folder that you can write to."
        )
    if _TOO_NEW.search(text):
        return too_new(path)
    if _DAMAGED.search(text):
        return damaged(path, "the file is damaged")
    return None
