"""Today's F1 as rows of the table `stored_todays`, and back."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import fields
from typing import NamedTuple

import pyarrow as pa

from textgauge.bench.task.labelling.today import POOL, TEST_PART, Today

TABLE = "todays"
_TYPES = {int: pa.int32(), float: pa.float64(), bool: pa.bool_(), str: pa.string()}
_OTHER_TYPES = {"basis": pa.string(), "class_f1": pa.map_(pa.string(), pa.float64())}
_REAL = [field.name for field in fields(Today) if field.type is float]


class TodayKey(NamedTuple):
    model: str
    version: int
    scoring_number: int  # rises when the study is given another pool; only the last is shown
    embedding: str
    inputs_hash: str  # of the pool, and of which labels are known to be random
    has_pool: bool
    group_name: str


SCHEMA = pa.schema(
    {
        **{name: _TYPES[kind] for name, kind in TodayKey.__annotations__.items()},
        **{f.name: _OTHER_TYPES.get(f.name) or _TYPES[f.type] for f in fields(Today)},  # type: ignore[index]
    }
)


def as_rows(by_group: Mapping[str, Today], key: TodayKey) -> pa.Table:
    rows = [
        {name: None if value != value else value for name, value in vars(today).items()}
        | key._replace(group_name=group)._asdict()
        for group, today in by_group.items()
    ]
    return pa.Table.from_pylist(rows, SCHEMA)


def as_todays(rows: pa.Table) -> Iterator[Today]:
    for row in rows.select([field.name for field in fields(Today)]).to_pylist():
        row |= {name: math.nan for name in _REAL if row[name] is None}
        yield Today(**row | {"class_f1": dict(row["class_f1"])})


def is_sound(rows: pa.Table) -> bool:
    """Whether rows from elsewhere hold numbers that scoring could have given."""
    return all(
        today.labels > 0
        and min(today.random_labels, today.pool_size, today.left_out) >= 0
        and (today.basis is None or (today.basis in (POOL, TEST_PART) and _has_an_f1(today)))
        for today in as_todays(rows)
    )


def _has_an_f1(today: Today) -> bool:
    shares = today.f1, today.error, today.micro_f1, today.guessing, today.rarity
    is_whole = bool(today.class_f1) and math.isfinite(today.imbalance) and today.error > 0
    return is_whole and all(0 <= share <= 1 for share in (*shares, *today.class_f1.values()))
