"""An upload that is not yet submitted: how the visitor wants it read, and what that gives."""

import secrets
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from textgauge.bench.audit import Finding, audit
from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.corpora.reading import Reading, read_corpus
from textgauge.bench.corpora.requirements import check_scorable
from textgauge.bench.corpora.sources import open_source
from textgauge.bench.corpora.tables.table import as_text
from textgauge.bench.errors import TextgaugeError
from textgauge.bench.protocols import Protocol
from textgauge.bench.wording import excerpt
from textgauge.dashboard.components.adding.messages import for_the_page
from textgauge.dashboard.components.adding.upload import Upload
from textgauge.registry.scoring.projects import takes_rounds

ROWS_SHOWN = 6
CHARACTERS_SHOWN = 400
ROLES = ("text_columns", "label_column", "split_column", "id_column", "by", "predictions")
_ROLE_KEYWORDS = {"text_column", *ROLES}


@dataclass
class Preview:
    reading: Reading | None = None
    columns: list[str] = field(default_factory=list)
    raw_rows: dict[str, list[str]] = field(default_factory=dict)  # when the columns are unclear
    findings: list[Finding] = field(default_factory=list)
    obstacle: str | None = None  # why it cannot be scored as it is
    cures: set[str] = field(default_factory=set)  # the options that the obstacle names
    to_label: Reading | None = None  # if it has a pool, and too few labels to be scored


class Draft:
    def __init__(self, upload: Upload) -> None:
        self.upload = upload
        self.id = secrets.token_hex(4)  # in widgets' keys, so that another upload starts afresh
        self.chosen: dict[str, Any] = {}
        self._last: tuple[object, Preview] | None = None

    @property
    def options(self) -> ReadOptions:
        return ReadOptions(**self.chosen)

    def choose(self, option: str, value: Any) -> None:
        if option in ("encoding", "delimiter", "header", "sheet"):  # these change the columns
            self.chosen = {name: old for name, old in self.chosen.items() if name not in ROLES}
        self.chosen[option] = value

    def preview(self, protocol: Protocol) -> Preview:
        """Remembered until a choice changes."""
        key = (dict(self.chosen), protocol)
        if self._last is None or self._last[0] != key:
            self._last = key, self._look(protocol)
        return self._last[1]

    def _look(self, protocol: Protocol) -> Preview:
        preview = Preview()
        try:
            with self.upload.on_disk() as paths:
                reading = self._read(paths, preview)
            preview.columns = reading.columns
            if not all(self.chosen.get(role, True) for role in ("text_columns", "label_column")):
                raise TextgaugeError("Choose the columns that hold the text and the label.")
            if set(reading.text_columns) & set(reading.label_columns):
                raise TextgaugeError("The label cannot also be the text. Choose another column.")
            preview.reading = reading
            check_scorable(reading.corpus, protocol)
            preview.findings = audit(reading, protocol.terms)
        except TextgaugeError as error:
            preview.obstacle, preview.cures = for_the_page(error), _cures(error)
            preview.to_label = self._as_a_pool(preview.reading)
        return preview

    def _as_a_pool(self, reading: Reading | None) -> Reading | None:
        with suppress(TextgaugeError), self.upload.on_disk() as paths:
            reading = reading or read_corpus(paths, self.options, needs_labels=False)
        return reading if reading and takes_rounds(reading) else None

    def _read(self, paths: list[Path], preview: Preview) -> Reading:
        try:
            return read_corpus(paths, self.options)
        except TextgaugeError as error:
            preview.columns = getattr(error, "columns", [])
            # Another choice of columns may put it right.
            if preview.columns or self.chosen.keys() & ROLES or _cures(error) & _ROLE_KEYWORDS:
                table = max(open_source(paths, self.options).tables, key=len)
                preview.columns = preview.columns or list(table.columns)
                preview.raw_rows = {
                    name: [excerpt(as_text(cell), CHARACTERS_SHOWN) for cell in cells[:ROWS_SHOWN]]
                    for name, cells in table.columns.items()
                }
            raise


def _cures(error: TextgaugeError) -> set[str]:
    return {option.name for option in error.message.options}
