"""The file format of bundles and of the shipped results: a zip of a manifest and Parquet tables.

Each table holds the rows of all studies in turn, and the manifest says how many are whose.
Format 1 had a folder of tables for each study. Columns that an older format lacks are read as null.
"""

import io
import json
import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import asdict
from itertools import accumulate
from pathlib import Path
from typing import IO, Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from textgauge.bench.errors import TextgaugeError
from textgauge.bench.methods import METHODS
from textgauge.bench.protocols import PROTOCOLS, Protocol
from textgauge.registry.store import task_rows, today_rows
from textgauge.registry.store.names import check_name
from textgauge.registry.store.schemas import (
    PROBLEMS,
    RESULT_TABLES,
    RUNS_OF_THE_TASK,
    Batch,
    CorpusRecord,
    MethodRecord,
    ProtocolRecord,
    Provenance,
    StudyRecord,
    WholeStudy,
)

FORMAT = 3
MAX_BYTES = 2**30  # unpacked
MAX_VALUES = 500_000_000  # in one table
_MANIFEST = "manifest.json"
_TABLES = {"problems": PROBLEMS, **{name: kind.schema for name, kind in RESULT_TABLES.items()}}
_RENAMED_SINCE_FORMAT_2 = {"edition": "scoring_number", "places": "row_order_hash"}
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, pa.ArrowException, EOFError, OSError, RuntimeError),
    *(ValueError, LookupError, TypeError, AttributeError),  # of a manifest in the wrong shape
)


def archive_bytes(entries: Sequence[WholeStudy]) -> bytes:
    """The same entries give the same bytes."""
    manifest = {"format": FORMAT, "studies": [_describe(entry) for entry in entries]}
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        text = json.dumps(manifest, indent=1)
        archive.writestr(zipfile.ZipInfo(_MANIFEST), text, zipfile.ZIP_DEFLATED)
        for name in _TABLES:
            table = pa.concat_tables(_tables_of(entry)[name] for entry in entries).combine_chunks()
            with archive.open(zipfile.ZipInfo(f"{name}.parquet"), "w") as member:
                pq.write_table(table, member, compression="zstd", compression_level=15)
    return content.getvalue()


def read_archive(source: Path | IO[bytes], *, trusted: bool = False) -> list[WholeStudy]:
    """All of it, or an error. Of a `trusted` one only the checksums are checked."""
    try:
        with zipfile.ZipFile(source) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
                raise _too_large()
            manifest = json.loads(archive.read(_MANIFEST))
            if manifest["format"] > FORMAT:
                raise _too_new()
            _require(len(manifest["studies"]) > 0, "it holds no results")
            described = manifest["studies"]
            _check_known(described)
            read = _read_format_1 if manifest["format"] == 1 else _read_joined_tables
            entries = list(map(_entry, described, read(archive, described)))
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


def _tables_of(entry: WholeStudy) -> dict[str, pa.Table]:
    empty = {name: schema.empty_table() for name, schema in _TABLES.items()}
    return {**empty, "problems": entry.study.problems, **entry.batch.tables}


def _describe(entry: WholeStudy) -> dict[str, Any]:
    return {
        "corpus": asdict(entry.study.corpus),
        "protocol": entry.study.protocol.settings,
        "protocol_key": entry.study.protocol.key,
        "protocol_name": entry.study.protocol.name,
        "rows": {name: len(table) for name, table in _tables_of(entry).items()},
        "audit": entry.study.audit,
        "label_leak": entry.study.label_leak,
        "methods": [asdict(method) for method in entry.study.methods],
        "provenance": [asdict(source) for source in entry.batch.provenance],
    }


def _check_known(studies: list[dict[str, Any]]) -> None:
    for study in studies:
        methods = [MethodRecord(**method) for method in study["methods"]]
        if (
            study["protocol"]["base"] not in PROTOCOLS
            or not study.get("rows", {}).keys() <= _TABLES.keys()
            or any(
                m.method not in METHODS or m.version > METHODS[m.method].version for m in methods
            )
        ):
            raise _too_new()


def _read_joined_tables(
    archive: zipfile.ZipFile, studies: list[dict[str, Any]]
) -> list[dict[str, pa.Table]]:
    """Each study's tables, by name."""
    parts: list[dict[str, pa.Table]] = [{} for _ in studies]
    for name in studies[0]["rows"]:
        table = _read_table(archive.read(f"{name}.parquet"), _TABLES[name])
        counts = [study["rows"][name] for study in studies]
        _require(min(counts) >= 0 and sum(counts) == len(table), f"rows of {name} are missing")
        for part, end, count in zip(parts, accumulate(counts), counts, strict=True):
            part[name] = table.slice(end - count, count)
    return parts


def _read_format_1(
    archive: zipfile.ZipFile, studies: list[dict[str, Any]]
) -> list[dict[str, pa.Table]]:
    return [
        {
            name: _read_table(archive.read(f"{number}/{name}.parquet"), _TABLES[name])
            for name in ("problems", "runs", "curves")
        }
        for number in range(len(studies))
    ]


def _entry(described: dict[str, Any], tables: dict[str, pa.Table]) -> WholeStudy:
    study = StudyRecord(
        CorpusRecord(**described["corpus"]),
        _protocol(described),
        described["audit"],
        described["label_leak"],
        [MethodRecord(**method) for method in described["methods"]],
        tables.pop("problems"),
    )
    sources = [Provenance(**source) for source in described["provenance"]]
    return WholeStudy(study, Batch(tables, sources))


def _protocol(described: dict[str, Any]) -> ProtocolRecord:
    """Its key and name follow from its settings, unless the stop words were left out."""
    protocol = ProtocolRecord.of(Protocol.from_settings(described["protocol"]))
    if not protocol.lacks_stop_words:
        return protocol
    key, name = described["protocol_key"], described["protocol_name"]
    is_named = any(key == known.key for known in PROTOCOLS.values())
    _require("+stop-" in name and not is_named, "the protocol is not what its name says")
    return ProtocolRecord(key, name, protocol.settings)


def _read_table(content: bytes, schema: pa.Schema) -> pa.Table:
    file = pq.ParquetFile(pa.BufferReader(content))
    groups = [file.metadata.row_group(index) for index in range(file.num_row_groups)]
    if sum(g.column(c).num_values for g in groups for c in range(g.num_columns)) > MAX_VALUES:
        raise _too_large()
    table = file.read()
    names = [_RENAMED_SINCE_FORMAT_2.get(name, name) for name in table.column_names]
    tables = [schema.empty_table(), table.rename_columns(names)]
    table = pa.concat_tables(tables, promote_options="permissive").cast(schema)
    if (column := schema.get_field_index("fingerprint")) >= 0:  # part of a key, so never null
        table = table.set_column(column, "fingerprint", table[column].fill_null(""))
    return table


def _check(study: StudyRecord, batch: Batch) -> None:
    """The zip's checksums catch changed bytes. This catches parts that do not belong together."""
    corpus, runs, curves = study.corpus, batch.tables["runs"], batch.tables["curves"]
    _require(corpus.name == check_name(corpus.name), "the name is not a corpus's")
    mappings = (corpus.details, corpus.reading, *study.audit)
    _require(all(isinstance(m, dict) for m in mappings), "the description is malformed")
    scored = study.problems.filter(pc.field("skip_reason").is_null())["name"].to_pylist()
    repetitions = runs.group_by(["problem", "method", "version"]).aggregate(
        [("repetition", "count_distinct")]
    )
    found = {tuple(row.values()) for row in repetitions.to_pylist()}
    methods = [m for m in study.methods if METHODS[m.method].per_class]
    expected = {(name, m.method, m.version, m.splits) for name in scored for m in methods}
    _require(any(map(len, batch.tables.values())) and found == expected, "runs are missing")
    key = ("problem", "method", "version", "split", "start")
    counts = {table.group_by(key).aggregate([]).num_rows for table in (runs, curves)}
    _require(counts == {runs.num_rows}, "the runs and the curves do not match")
    lengths = pc.list_value_length(curves["sizes"])
    for column in ("max_f1", "true_positives", "false_positives", "false_negatives"):
        _require(pc.list_value_length(curves[column]).equals(lengths), "a curve is cut short")
    scores = pc.list_flatten(curves["max_f1"]).to_numpy()
    _require(bool(((scores >= 0) & (scores <= 1)).all()), "an F1 is not between 0 and 1")
    tasks = batch.tables.get(task_rows.TABLE, task_rows.SCHEMA.empty_table())
    _require(len(tasks) > 0 or len(methods) == len(study.methods), "the whole task is missing")
    for name in RUNS_OF_THE_TASK:
        is_sound = name not in batch.tables or task_rows.is_sound(batch.tables[name])
        _require(is_sound, "the whole task's counts are malformed")
    todays = batch.tables.get(today_rows.TABLE, today_rows.SCHEMA.empty_table())
    _require(today_rows.is_sound(todays), "today's F1 is malformed")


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
