"""One file's bytes, and its text."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath

_PACKED_SUFFIX = re.compile(r"(\.(gz|gzip|bz2|xz|zst|zip|g?tar|tgz|tbz2?|txz))+$", re.I)
_HEAD = 1 << 16


@dataclass(frozen=True)
class File:
    path: PurePosixPath  # from the source down, without the suffixes of archives
    data: bytes
    given_encoding: str | None = None
    companions: tuple["File", ...] = ()  # that describe it, as Mulan's XML does an ARFF file

    @property
    def name(self) -> str:
        return str(self.path)

    @property
    def suffix(self) -> str:
        return self.path.suffix.lower()

    @cached_property
    def encoding(self) -> str:
        if self.given_encoding:
            return self.given_encoding
        import chardet

        era = chardet.EncodingEra
        guess = chardet.detect(
            self.data,
            encoding_era=era.MODERN_WEB | era.LEGACY_ISO | era.LEGACY_MAC,
            exclude_encodings=["utf-7"],
            max_bytes=len(self.data) + 1,
            prefer_superset=True,
            compat_names=False,
        )
        return guess["encoding"] or "utf-8"

    @cached_property
    def head(self) -> str:
        """The start of the text, by which its format is known."""
        return self.data[:_HEAD].decode(self.encoding, errors="ignore").lstrip("\ufeff \t\r\n")

    def lines(self, errors: str = "strict") -> Iterator[str]:
        """Lines that end in a line feed, however the file ends them."""
        with io.TextIOWrapper(io.BytesIO(self.data), self.encoding, errors) as stream:
            for line in stream:  # files that were joined each bring their byte-order mark
                yield line.lstrip("\ufeff")

    def text(self, errors: str = "strict") -> str:
        return "".join(self.lines(errors))


def plain_name(name: str) -> str:
    """A file's name without the suffixes of archives, and fit to store and print."""
    return (_PACKED_SUFFIX.sub("", name) or name).encode(errors="replace").decode()
