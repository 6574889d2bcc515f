"""Data sets on the Hugging Face hub, as hf://datasets/OWNER/NAME@REVISION/CONFIGURATION."""

import os
import re
import sys
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath
from typing import Any, Self
from urllib.parse import unquote

from textgauge.bench.corpora import limits
from textgauge.bench.corpora.files.content import plain_name
from textgauge.bench.corpora.files.hub_client import BROKEN_TRANSFER, UNREACHABLE, asking
from textgauge.bench.corpora.tables.names import part_mentioned
from textgauge.bench.errors import TextgaugeError
from textgauge.bench.wording import quoted

_ANSWER_SECONDS = 10
_ADDRESS = re.compile(
    r"hf:/+datasets/(?P<repository>[\w.-]+/[\w.-]+)"
    r"(?:@(?P<revision>refs/(?:convert|pr)/[^/]+|[^/]+))?(?:/(?P<inside>.*?))?/*"
)
_DATA = re.compile(
    r".*\.(csv|tsv|txt|jsonl?|ndjson|parquet|arrow|xlsx|zip|tar|tgz)(\.(gz|bz2|xz|zst))?", re.I
)
_SETTINGS = re.compile(r"(.*/)?(\..*|dataset_infos?\.json|requirements\.txt)|dummy/.*")


def is_on_hub(given: str | os.PathLike[str]) -> bool:
    """pathlib leaves one of the two slashes, and on Windows turns it round."""
    return os.fspath(given).startswith(("hf:/", "hf:\\"))


@dataclass(frozen=True)
class HubDataset:
    repository: str
    revision: str | None
    inside: str  # a configuration, a folder, a file or a pattern; or nothing for the whole

    @classmethod
    def at(cls, address: str | os.PathLike[str]) -> Self:
        found = _ADDRESS.fullmatch(os.fspath(address).replace("\\", "/"))
        if not found:
            raise TextgaugeError(
                f"{os.fspath(address)} is not the address of a data set. Write "
                "hf://datasets/OWNER/NAME, and if need be @REVISION and /CONFIGURATION after it."
            )
        revision = found["revision"] and unquote(found["revision"])
        revision = "refs/convert/parquet" if revision == "~parquet" else revision
        return cls(found["repository"], revision, found["inside"] or "")

    def __str__(self) -> str:
        revision = f"@{self.revision}" if self.revision else ""
        return f"hf://datasets/{self.repository}{revision}/{self.inside}".rstrip("/")

    @property
    def name(self) -> str:
        is_word = re.fullmatch(r"[\w-]+", self.inside) and self.inside not in ("data", "default")
        return self.repository.partition("/")[2] + (f"-{self.inside}" if is_word else "")

    def pinned(self) -> Self:
        """With the commit that its revision means today."""
        return replace(self, revision=self._listing().sha)

    def download(self) -> dict[Path, PurePosixPath]:
        """Its files in the hub's own cache, each with the name to show for it."""
        from huggingface_hub import hf_hub_download, try_to_load_from_cache

        listing = self._listing()
        sizes = {file.rfilename: file.size or 0 for file in listing.siblings or ()}
        shown = self._chosen(sorted(sizes), getattr(listing.card_data, "configs", None))
        size = sum(sizes[file] for file in shown)
        limits.check_bytes(size, str(self))
        where = {"repo_type": "dataset", "revision": listing.sha}
        if not all(try_to_load_from_cache(self.repository, file, **where) for file in shown):
            print(f"Downloading {self} ({size / 1e6:,.1f} MB), once.", file=sys.stderr)
        with asking(BROKEN_TRANSFER, self._refusal):
            return {
                Path(hf_hub_download(self.repository, file, **where)): PurePosixPath(name)
                for file, name in shown.items()
            }

    def _listing(self) -> Any:
        from huggingface_hub import HfApi

        with asking(UNREACHABLE, self._refusal):
            return HfApi().dataset_info(
                self.repository,
                revision=self.revision,
                files_metadata=True,
                timeout=_ANSWER_SECONDS,
            )

    def _refusal(self, cause: str) -> TextgaugeError:
        return TextgaugeError(f"{self} cannot be downloaded: {cause}.")

    def _chosen(self, offered: list[str], declared: Any) -> dict[str, str]:
        """Each file to read, with its name; that begins with its part if only the card tells it."""
        data = [file for file in offered if _DATA.fullmatch(file) and not _SETTINGS.fullmatch(file)]
        if not data and self.inside not in offered:
            raise TextgaugeError(
                f"{self} has no files of data. If a script makes them, try the hub's own copy: "
                f"{replace(self, revision='refs/convert/parquet')}"
            )
        configurations = _declared(declared) or _by_folder(data)
        default = next((name for name in configurations if configurations[name].get("default")), "")
        if len(configurations) == 1 or "default" in configurations:
            default = default or min(configurations, key="default".__ne__)
        if configuration := configurations.get(self.inside or default):
            shown = {
                file: _with_part(file, part)
                for part, pattern in _patterns(configuration)
                for file in _matching(data, pattern)
            }
        elif self.inside in offered:
            shown = {self.inside: self.inside}
        elif self.inside or not configurations:
            shown = {file: file for file in _matching(data, self.inside)}
        else:
            example = replace(self, inside=next(iter(configurations)))
            raise TextgaugeError(
                f"{self} has several configurations: {quoted([*configurations], 40)}. "
                f"Name one, as in {example}"
            )
        if not shown:
            raise TextgaugeError(
                f"{self} names no files of data. The data set has: "
                f"{quoted([*configurations] or data, 40)}."
            )
        return shown


def _with_part(file: str, part: str) -> str:
    return file if part in file or part_mentioned(file) else f"{part}/{file}"


def _declared(configurations: Any) -> dict[str, dict[str, Any]]:
    listed = configurations if isinstance(configurations, list) else []
    return {str(c.get("config_name", "default")): c for c in listed if isinstance(c, dict)}


def _by_folder(files: list[str]) -> dict[str, dict[str, Any]]:
    """Where the card declares none, each folder of tables that is no part of a split is one."""
    tables = [file for file in files if not plain_name(file).endswith(".txt")]
    folders = dict.fromkeys(file.partition("/")[0] for file in tables if "/" in file)
    found = {name: {"data_dir": name} for name in folders if not part_mentioned(name)}
    return found if len(found) > 1 else {}


def _patterns(configuration: dict[str, Any]) -> list[tuple[str, str]]:
    """Pairs of a part, which may be empty, and a pattern of its files."""
    folder, entries = configuration.get("data_dir") or "", configuration.get("data_files") or ""
    if isinstance(entries, dict):
        entries = [{"split": part, "path": paths} for part, paths in entries.items()]
    found = []
    for entry in entries if isinstance(entries, list) else [entries]:
        part, paths = (
            (entry.get("split"), entry.get("path")) if isinstance(entry, dict) else ("", entry)
        )
        for path in paths if isinstance(paths, list) else [paths]:
            found.append((str(part or ""), str(PurePosixPath(str(folder), str(path or "")))))
    return found


def _matching(files: list[str], pattern: str) -> list[str]:
    """A folder matches all that it holds."""
    if pattern in ("", "."):
        return files
    patterns = (pattern, pattern.replace("**/", ""), f"{pattern}/*")
    return [file for file in files if any(fnmatchcase(file, each) for each in patterns)]
