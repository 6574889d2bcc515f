"""Paths to the files they hold. Archives are unpacked in memory, so nothing is ever written."""

import bz2
import gzip
import io
import lzma
import os
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain
from pathlib import Path, PurePosixPath
from typing import IO, Any

from textgauge.bench.corpora import limits
from textgauge.bench.corpora.files.content import File, plain_name
from textgauge.bench.corpora.files.hub_datasets import HubDataset, is_on_hub
from textgauge.bench.errors import TextgaugeError

_CLUTTER = re.compile(r"\.(?!\.$).+|~\$.*|__MACOSX|__pycache__|thumbs\.db|desktop\.ini", re.I)
_DAMAGE = (OSError, EOFError, KeyError, ValueError, zlib.error, lzma.LZMAError, tarfile.TarError)
_ZIP_DAMAGE = (zipfile.BadZipFile, RuntimeError)  # the latter: a password, or an unknown method
_CHUNK = 1 << 20


def collect_files(paths: Sequence[Path], encoding: str | None = None) -> list[File]:
    """The files of each path in turn, in order of name, without what systems leave around."""
    unpacker = _Unpacker(encoding)
    found = [
        list(HubDataset.at(path).download().items())
        if is_on_hub(path)
        else list(_on_disk(path, _shown(path, paths)))
        for path in paths
    ]
    limits.check_bytes(sum(path.stat().st_size for path, _ in chain(*found)), str(paths[0]))
    for entries in found:
        start = len(unpacker.files)
        for path, name in entries:
            unpacker.add(name, partial(path.open, "rb"), path.stat().st_size)
        unpacker.files[start:] = sorted(unpacker.files[start:], key=lambda file: file.path)
    return unpacker.files


def _shown(path: Path, paths: Sequence[Path]) -> PurePosixPath:
    """As much of a path as tells it from the others: train/data.csv beside test/data.csv."""
    whole = Path(os.path.normpath(path.absolute()))
    common = os.path.commonpath(
        [Path(os.path.normpath(p.absolute())).parent for p in paths if not is_on_hub(p)]
    )
    return PurePosixPath(whole.relative_to(common).as_posix())


def _on_disk(path: Path, name: PurePosixPath) -> Iterator[tuple[Path, PurePosixPath]]:
    if not path.exists():
        raise TextgaugeError(f"There is no file or folder {path}. Check the path.")
    if not (path.is_file() or path.is_dir()):
        raise TextgaugeError(f"{path} is a pipe or a device. Save the corpus to a file first.")
    pending: list[tuple[Path, PurePosixPath, tuple[Path, ...]]] = [(path, name, ())]
    entries = 0
    while pending:
        entry, shown, above = pending.pop()
        if entry.is_file():
            yield entry, shown
        elif entry.is_dir() and (real := entry.resolve()) not in above:  # a link may lead back up
            limits.check_nesting(len(above), str(path))
            inside = [child for child in entry.iterdir() if not _CLUTTER.fullmatch(child.name)]
            entries += len(inside)
            limits.check_files(entries, str(path))
            pending += [(child, shown / child.name, (*above, real)) for child in inside]


def _open_zstandard(stream: IO[bytes]) -> Any:
    import pyarrow

    return pyarrow.CompressedInputStream(stream, "zstd")


_COMPRESSIONS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh\d(1AY&SY|\x17rE8P)": bz2.open,
    rb"\xfd7zXZ\x00": lzma.open,
    rb"\x28\xb5\x2f\xfd": _open_zstandard,
}
_COMPRESSED = re.compile(b"|".join(_COMPRESSIONS))


class _Unpacker:
    """Opens archives within archives, against one allowance of bytes and of files."""

    def __init__(self, encoding: str | None) -> None:
        self.encoding = encoding
        self.files: list[File] = []
        self.size = 0
        self.entries = 0

    def add(
        self, path: PurePosixPath, opener: Callable[[], Any], size: int | None, depth: int = 0
    ) -> None:
        name = str(path)
        limits.check_archive_depth(depth, name)
        limits.check_bytes(self.size + (size or 0), name)
        try:
            self._unpack(path, self._read(opener, size, name), depth)
        except PermissionError:
            raise
        except (*_DAMAGE, *_ZIP_DAMAGE) as error:
            raise TextgaugeError(
                f"{name} cannot be unpacked ({error}). If it is damaged or cut short, get a new "
                "copy; otherwise unpack it yourself and give the folder."
            ) from error

    def _read(self, opener: Callable[[], Any], size: int | None, name: str) -> bytes:
        if size is None:
            size, chunks = 0, []
            with opener() as stream:
                while chunk := stream.read(_CHUNK):
                    size += len(chunk)
                    limits.check_bytes(self.size + size, name)
                    if size <= limits.KEPT_WHILE_MEASURING:
                        chunks.append(chunk)
            if size <= limits.KEPT_WHILE_MEASURING:
                return b"".join(chunks)
        with opener() as stream:
            return stream.read(size)

    def _unpack(self, path: PurePosixPath, data: bytes, depth: int) -> None:
        if _COMPRESSED.match(data):
            unpack = next(call for magic, call in _COMPRESSIONS.items() if re.match(magic, data))
            self.add(path, lambda: unpack(io.BytesIO(data)), None, depth + 1)
        elif data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            self._unzip(path, data, depth)
        elif data[257:263] in (b"ustar\x00", b"ustar "):
            self._untar(path, data, depth)
        else:
            self._keep(path, data, len(data))

    def _unzip(self, path: PurePosixPath, data: bytes, depth: int) -> None:
        self._count_entries(data.count(b"PK\x01\x02"), path)
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            entries = [entry for entry in archive.infolist() if not entry.is_dir()]
            size = sum(entry.file_size for entry in entries)
            limits.check_bytes(self.size + size, str(path))
            if {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):  # an office file
                self._keep(path, data, size)
                return
            for entry in entries:
                opener = partial(archive.open, entry)
                self._add_entry(path, _zip_name(entry), opener, entry.file_size, depth)

    def _untar(self, path: PurePosixPath, data: bytes, depth: int) -> None:
        self._count_entries(data.count(b"ustar\x0000") + data.count(b"ustar  \x00"), path)
        with tarfile.open(fileobj=io.BytesIO(data), mode="r:") as archive:
            for entry in archive:
                if entry.isfile() or entry.islnk():  # a hard link points inside the archive
                    opener = partial(archive.extractfile, entry)
                    size = entry.size if entry.isfile() else None
                    self._add_entry(path, entry.name, opener, size, depth)
            if not data.startswith(bytes(tarfile.BLOCKSIZE), archive.offset):
                raise tarfile.ReadError(f"it breaks off at byte {archive.offset:,}")

    def _count_entries(self, entries: int, path: PurePosixPath) -> None:
        """Takes a count of signatures, since listing millions of entries would take minutes."""
        self.entries += entries
        limits.check_files(self.entries, str(path))

    def _add_entry(
        self,
        archive: PurePosixPath,
        name: str,
        opener: Callable[[], Any],
        size: int | None,
        depth: int,
    ) -> None:
        steps = [step for step in re.split(r"[/\\]", name) if step not in ("", ".", "..")]
        limits.check_nesting(len(steps) - 1, str(archive))
        if steps and not any(map(_CLUTTER.fullmatch, steps)):
            self.add(archive.joinpath(*steps), opener, size, depth + 1)

    def _keep(self, path: PurePosixPath, data: bytes, size: int) -> None:
        self.size += size
        self.files.append(File(PurePosixPath(*map(plain_name, path.parts)), data, self.encoding))


def _zip_name(entry: zipfile.ZipInfo) -> str:
    """macOS writes names in UTF-8 without setting the flag that says so."""
    if entry.flag_bits & 0x800:
        return entry.filename
    try:
        return entry.filename.encode("cp437").decode()
    except UnicodeError:
        return entry.filename
