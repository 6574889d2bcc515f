"""Writing the files that users ask for: bundles, exports and reports."""

import errno
import os
from collections.abc import Iterable
from pathlib import Path

from textgauge.bench.errors import TextgaugeError
from textgauge.registry.bundles.reference import pack_path
from textgauge.registry.db.connections import log_of
from textgauge.registry.db.database import FILE_NAME, FOLDER_PARTS, Registry
from textgauge.registry.db.files import replacing


def write_output(registry: Registry, path: Path, content: bytes) -> None:
    """Write the whole file, or leave what was there. None of textgauge's own files is replaced."""
    check_output(registry, path)
    path = path.expanduser()
    try:
        if path.exists() and not path.is_file():  # a pipe or a device cannot be replaced
            path.write_bytes(content)
            return
        if path.exists() and not os.access(path, os.W_OK):
            raise OSError(errno.EACCES, os.strerror(errno.EACCES))
        with replacing(path.resolve()) as draft:
            draft.write_bytes(content)
    except OSError as error:
        raise TextgaugeError(
            f"Cannot write {path}: {error.strerror}. Name a file in a folder that exists "
            "and that you may write to."
        ) from error


def check_output(registry: Registry, path: Path, inputs: Iterable[Path] = ()) -> None:
    """Refuse a path of textgauge's own, or of the `inputs`. Long work can call this first."""
    target = Path(os.path.realpath(path.expanduser()))
    is_a_registry = target.name.casefold().startswith(FILE_NAME)  # or its log, in any data folder
    places = [target, *target.parents]
    if is_a_registry or any(_same(own, place) for own in _own(registry) for place in places):
        raise TextgaugeError(
            f"{path} is one of textgauge's own files, or is in one of its folders. "
            "Nothing was written. Name another file."
        )
    for given in inputs:
        if any(_same(given, place) for place in places):
            where = "in the folder" if given.is_dir() else "the file"
            raise TextgaugeError(
                f"{path} is {where} {given}, which is being read. "
                "Nothing was written. Name a file elsewhere."
            )


def _own(registry: Registry) -> list[Path]:
    code = Path(__file__).resolve().parents[1]
    return [
        registry.path,
        log_of(registry.path),
        *(registry.home / part for part in FOLDER_PARTS),
        *(code.with_name(part) for part in ("bench", "registry", "dashboard")),
        Path(__file__).parents[2],
        *filter(None, [pack_path()]),
    ]


def _same(one: Path, other: Path) -> bool:
    """Also through a link, or on a disk that ignores case."""
    try:
        return one.samefile(other)
    except OSError:
        return one == other
