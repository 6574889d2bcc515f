"""Files from the browser. They stay in memory, and touch the disk only while they are read."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from textgauge.bench.corpora import limits
from textgauge.bench.corpora.reading import Reading
from textgauge.bench.corpora.sample import SAMPLE_NAME, sample_details, sample_frame
from textgauge.bench.corpora.tables.names import part_mentioned
from textgauge.bench.errors import TextgaugeError

_FOLDER = "upload"  # what the reader calls several files whose names have nothing in common


@dataclass(frozen=True)
class Upload:
    files: Sequence[tuple[str, bytes]]  # each with its path as the browser gave it
    details: Mapping[str, str] = field(default_factory=dict)
    is_sample: bool = False

    @classmethod
    def sample(cls) -> "Upload":
        file = (f"{SAMPLE_NAME}.parquet", sample_frame().to_parquet())
        return cls([file], sample_details(), is_sample=True)

    def name_for(self, reading: Reading) -> str:
        """A browser does not tell the folder of train.csv and test.csv, so their content must."""
        if reading.name != _FOLDER or len(self.files) == 1:
            return reading.name
        largest = [label for label, _ in Counter(reading.corpus.classes).most_common(3)]
        words = re.findall(r"\w+", " ".join(largest))
        return "-".join([*words, ""])[:40] + reading.corpus.content_hash[:6]

    @contextmanager
    def on_disk(self) -> Iterator[list[Path]]:
        """The outermost files and folders. Errors leave out where on the server they were."""
        limits.check_bytes(sum(len(data) for _, data in self.files), "this upload")
        with TemporaryDirectory(prefix="textgauge-") as scratch:
            root = Path(scratch, _FOLDER)
            for name, data in self.files:
                _write(root, name, data)
            try:
                yield sorted(root.iterdir(), key=_training_first)
            except TextgaugeError as error:
                error.args = error.message.without(f"{root}{os.sep}").without(str(root)).parts
                raise


def _training_first(path: Path) -> tuple[int, str]:
    """The order in which people join such files, and so that of their own vectors."""
    return {"dev": 1, "test": 2}.get(part_mentioned(path.name) or "", 0), path.name


def _write(root: Path, name: str, data: bytes) -> None:
    """The name is the visitor's, so nothing in it may lead out of `root`."""
    steps = [step for step in re.split(r"[/\\]", name) if step not in ("", ".", "..")]
    limits.check_nesting(len(steps) - 1, name)
    path = root.joinpath(*steps)
    if not steps or "\0" in name or not path.is_relative_to(root):  # "C:" starts a path anew
        raise TextgaugeError(f"{name!r} cannot be the name of a file. Rename it.")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:
            file.write(data)
    except FileExistsError as error:
        raise TextgaugeError(
            f"Two files are named {name}. Remove one, or upload the folder that holds both."
        ) from error
    except OSError as error:
        raise TextgaugeError(
            f"{name} cannot be saved ({error.strerror}). Free some space, or shorten its name."
        ) from error
