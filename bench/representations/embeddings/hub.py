"""Downloading a model's files from the Hugging Face hub. No text is ever sent."""

import hashlib
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from textgauge.bench.corpora.files.hub_client import BROKEN_TRANSFER, UNREACHABLE, asking
from textgauge.bench.errors import TextgaugeError

Announce = Callable[[str], None]

_ANSWER_SECONDS = 3
_CHECKSUM = re.compile(r"[0-9a-f]{40}|[0-9a-f]{64}")


class ModelUnavailableError(TextgaugeError):
    """The model cannot be downloaded or run on this machine just now."""


class HubModel:
    """One revision of a model. Without `revision`, the one that was downloaded before, if any."""

    def __init__(
        self,
        name: str,
        announce: Announce,
        revision: str | None = None,
        size: str | None = None,
        *,
        anonymous: bool = False,
    ) -> None:
        self.name, self._announce, self._size = name, announce, size
        self._token = False if anonymous else None  # None sends the user's token, if there is one
        self.folder = _cached_folder(name, revision or "main")
        self._revision = self.folder.name if self.folder else revision or "main"
        self._announced = False

    def offered_files(self) -> list[str]:
        from huggingface_hub import HfApi

        with asking(UNREACHABLE, self._unavailable):
            listing = HfApi().model_info(
                self.name, revision=self._revision, timeout=_ANSWER_SECONDS, token=self._token
            )
        return [file.rfilename for file in listing.siblings or ()]

    def fetch(self, files: Sequence[str], checksums: Mapping[str, str] | None = None) -> Path:
        """The folder with these files, of which the missing and the damaged are downloaded.

        Given `checksums`, a sound copy is accepted without asking the hub.
        """
        for file in files:
            checksum = checksums[file] if checksums else self._checksum(file)
            if self.folder and _is_sound(self.folder / file, checksum):
                continue
            if checksums:
                self._checksum(file)
            if not _is_sound(self._download(file), checksum):
                raise self._unavailable(f"its file {file} arrives damaged")
        assert self.folder
        return self.folder

    def _checksum(self, file: str) -> str:
        """A download retries for long. This asks once, so that being offline costs seconds."""
        from huggingface_hub import get_hf_file_metadata, hf_hub_url

        with asking(UNREACHABLE, self._unavailable):
            address = hf_hub_url(self.name, file, revision=self._revision)
            found = get_hf_file_metadata(address, token=self._token, timeout=_ANSWER_SECONDS)
        return found.etag or ""

    def _download(self, file: str) -> Path:
        from huggingface_hub import hf_hub_download

        if not self._announced:
            size, self._announced = f" ({self._size})" if self._size else "", True
            self._announce(
                f"Downloading the embedding model {self.name}{size}, once. No text is sent."
            )
        with asking(BROKEN_TRANSFER, self._unavailable), _without_progress_bars():
            is_damaged = bool(self.folder and (self.folder / file).exists())
            found = hf_hub_download(
                self.name,
                file,
                revision=self._revision,
                token=self._token,
                force_download=is_damaged,
            )
        self.folder = Path(found).parents[file.count("/")]
        return Path(found)

    def _unavailable(self, cause: str) -> ModelUnavailableError:
        return ModelUnavailableError(
            f"The embedding model {self.name} cannot be downloaded: {cause}."
        )


@contextmanager
def _without_progress_bars() -> Iterator[None]:
    """The hub's bars would be drawn across ours. The user's own setting comes back afterwards."""
    from huggingface_hub import utils

    were_shown = not utils.are_progress_bars_disabled()
    utils.disable_progress_bars()
    try:
        yield
    finally:
        if were_shown:
            utils.enable_progress_bars()


def _cached_folder(model: str, revision: str) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    for file in ("tokenizer.json", "config.json", "modules.json"):
        if isinstance(found := try_to_load_from_cache(model, file, revision=revision), str):
            return Path(found).parent
    return None


def _is_sound(path: Path, checksum: str) -> bool:
    """The hub knows a large file by its SHA-256, and a small one by the hash that git gives it."""
    if not path.is_file():
        return False
    if not _CHECKSUM.fullmatch(checksum):  # a mirror may tag its files in a way of its own
        return True
    git_header = f"blob {path.stat().st_size}\0".encode()
    start = hashlib.sha256() if len(checksum) == 64 else hashlib.sha1(git_header)
    with path.open("rb") as file:
        return hashlib.file_digest(file, lambda: start).hexdigest() == checksum
