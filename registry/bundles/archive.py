"""The file format of bundles and of the shipped results: a zip of a manifest and Parquet tables."""

import json
import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import IO, Any, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from textgauge.bench.errors import TextgaugeError
from textgauge.bench.methods import METHODS
from textgauge.bench.study.protocols import PROTOCOLS, Protocol
from textgauge.registry.db.files import replacing
from textgauge.registry.store.names import check_name
from textgauge.registry.store.schemas import (
    CURVES,
    PROBLEMS,
    RUNS,
    Batch,
    CorpusRecord,
    MethodRecord,
    Provenance,
    StudyRecord,
)

FORMAT = 1
MAX_BYTES = 2**30  # unpacked
MAX_VALUES = 500_000_000  # in one table
_MANIFEST = "manifest.json"
_TABLES = {"problems": PROBLEMS, "runs": RUNS, "curves": CURVES}
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, pa.ArrowException, EOFError, OSError, RuntimeError),
    *(ValueError, LookupError, TypeError, AttributeError),  # of a manifest in the wrong shape
)


class BundledStudy(NamedTuple):
    study: StudyRecord
    batch: Batch


def write_archive(path: Path, entries: Sequence[BundledStudy]) -> None:
    """The same entries give the same bytes."""
    manifest = {"format": FORMAT, "studies": [_describe(entry) for entry in entries]}
    with replacing(path) as draft, zipfile.ZipFile(draft, "w") as archive:
        text = json.dumps(manifest, indent=1)
        archive.writestr(zipfile.ZipInfo(_MANIFEST), text, zipfile.ZIP_DEFLATED)
        for number, (study, batch) in enumerate(entries):
            tables = (study.problems, batch.runs, batch.curves)
            for name, table in zip(_TABLES, tables, strict=True):
                with archive.open(zipfile.ZipInfo(f"{number}/{name}.parquet"), "w") as member:
                    pq.write_table(table, member, compression="zstd", compression_level=15)


def read_archive(source: Path | IO[bytes], *, trusted: bool = False) -> list[BundledStudy]:
    """All of it, or an error. Of a `trusted` one only the checksums are checked."""
    try:
        with zipfile.ZipFile(source) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
                raise _too_large()
            manifest = json.loads(archive.read(_MANIFEST))
            if manifest["format"] > FORMAT:
                raise _too_new()
            _require(len(manifest["studies"]) > 0, "it holds no results")
            entries = [_read_entry(archive, *pair) for pair in enumerate(manifest["studies"])]
        if not trusted:
            for entry in entries:
                _check(*entry)
        return entries
    except _DAMAGE as error:
        raise damaged_bundle(error) from error


def damaged_bundle(error: Exception) -> TextgaugeError:
    return TextgaugeError(
        f"This is not a textgauge bundle, or it is damaged ({str(error)[:100]}). "
        "Nothing was imported. Ask for a new copy, made with `textgauge bundle`."
    )


def _describe(entry: BundledStudy) -> dict[str, Any]:
    return {
        "corpus": asdict(entry.study.corpus),
        "protocol": entry.study.protocol.settings,
        "audit": entry.study.audit,
        "label_leak": entry.study.label_leak,
        "methods": [asdict(method) for method in entry.study.methods],
        "provenance": [asdict(source) for source in entry.batch.provenance],
    }


def _read_entry(archive: zipfile.ZipFile, number: int, described: dict[str, Any]) -> BundledStudy:
    methods = [MethodRecord(**method) for method in described["methods"]]
    if described["protocol"]["base"] not in PROTOCOLS or any(
        m.method not in METHODS or m.version > METHODS[m.method].version for m in methods
    ):
        raise _too_new()
    problems, runs, curves = (
        _read_table(archive.read(f"{number}/{name}.parquet"), schema)
        for name, schema in _TABLES.items()
    )
    corpus = CorpusRecord(**described["corpus"])
    protocol = Protocol.from_settings(described["protocol"])
    return BundledStudy(
        StudyRecord(
            corpus, protocol, described["audit"], described["label_leak"], methods, problems
        ),
        Batch(runs, curves, [Provenance(**source) for source in described["provenance"]]),
    )


def _read_table(content: bytes, schema: pa.Schema) -> pa.Table:
    file = pq.ParquetFile(pa.BufferReader(content))
    groups = [file.metadata.row_group(index) for index in range(file.num_row_groups)]
    if sum(g.column(c).num_values for g in groups for c in range(g.num_columns)) > MAX_VALUES:
        raise _too_large()
    return file.read(use_threads=False).cast(schema)


def _check(study: StudyRecord, batch: Batch) -> None:
    """The zip's checksums catch changed bytes. This catches parts that do not belong together."""
    corpus, runs, curves = study.corpus, batch.runs, batch.curves
    _require(corpus.name == check_name(corpus.name), "the name is not a corpus's")
    mappings = (corpus.details, corpus.reading, *study.audit)
    _require(all(isinstance(m, dict) for m in mappings), "the description is malformed")
    scored = study.problems.filter(pc.field("skip_reason").is_null())["name"].to_pylist()
    repetitions = runs.group_by(["problem", "method", "version"]).aggregate(
        [("repetition", "count_distinct")]
    )
    found = {tuple(row.values()) for row in repetitions.to_pylist()}
    expected = {(name, m.method, m.version, m.splits) for name in scored for m in study.methods}
    _require(bool(found) and found == expected, "runs are missing")
    key = ("problem", "method", "version", "split", "start")
    counts = {table.group_by(key).aggregate([]).num_rows for table in (runs, curves)}
    _require(counts == {runs.num_rows}, "the runs and the curves do not match")
    lengths = pc.list_value_length(curves["sizes"])
    for column in ("max_f1", "true_positives", "false_positives", "false_negatives"):
        _require(pc.list_value_length(curves[column]).equals(lengths), "a curve is cut short")
    scores = pc.list_flatten(curves["max_f1"]).to_numpy()
    _require(bool(((scores >= 0) & (scores <= 1)).all()), "an F1 is not between 0 and 1")


def _require(condition: bool, otherwise: str) -> None:
    if not condition:
        raise ValueError(otherwise)


def _too_new() -> TextgaugeError:
    return TextgaugeError("This bundle is from a newer release. Upgrade textgauge to import it.")


def _too_large() -> TextgaugeError:
    return TextgaugeError(
        f"This bundle is past the limit of {MAX_BYTES // 2**30} GB or {MAX_VALUES:,} values a "
        "table. Ask for one with fewer corpora."
    )
