"""Small helpers that all frames use."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from textgauge.bench.statistics.groups import Groups
from textgauge.bench.statistics.intervals import MIN_SPLITS, Estimate
from textgauge.bench.statistics.ranks import ranks

Row = dict[str, Any]

TEXT = pd.StringDtype(na_value=np.nan)  # "str", under which pandas 2 would write None as "None"
ENDS = ("", "_low", "_high")
RANK_COLUMNS = ("rank", "rank_low", "rank_high", "tied")
NO_INTERVAL = f"No interval under {MIN_SPLITS} splits."


def with_ends(*names: str) -> list[str]:
    return [name + end for name in names for end in ENDS]


def columns_of(name: str, estimate: Estimate) -> dict[str, NDArray]:
    return dict(zip(with_ends(name), estimate, strict=True))


def cells_of(name: str, estimate: Estimate) -> dict[str, float]:
    """`columns_of` for a single row."""
    return dict(zip(with_ends(name), map(float, estimate), strict=True))


def estimate_of(frame: pd.DataFrame | pd.Series | Mapping[str, NDArray], name: str) -> Estimate:
    return Estimate(*(np.asarray(frame[column], float) for column in with_ends(name)))


def groups_of(frame: pd.DataFrame, *keys: str) -> Groups:
    """For a frame that is in order of these columns."""
    return Groups(*(pd.factorize(frame[key])[0] for key in keys))


def notes(*cases: tuple[Any, Any]) -> pd.arrays.StringArray:
    """For each row, the sentences of the (condition, sentence) pairs that apply to it."""
    joined = np.full(len(cases[0][0]), "", dtype=object)
    for condition, sentence in cases:
        rows = np.asarray(condition, bool)
        text = sentence if isinstance(sentence, str) else np.asarray(sentence, object)[rows]
        joined[rows] += " " + text
    return pd.Series(joined, dtype=TEXT).str.strip().array


def with_ranks(
    frame: pd.DataFrame, measure: str, ranked: pd.Series, highest_first: bool = False
) -> pd.DataFrame:
    """With RANK_COLUMNS. A row is `tied` if its interval overlaps that of another."""
    rows = ranked.to_numpy(bool)
    places = np.full((len(ENDS), len(frame)), np.nan)
    value, low, high = (end[rows] for end in estimate_of(frame, measure))
    scores = Estimate(-value, -high, -low) if highest_first else Estimate(value, low, high)
    places[:, rows] = ranks(scores)
    columns = {"rank" + end: pd.array(at, "Int64") for end, at in zip(ENDS, places, strict=True)}
    return frame.assign(**columns, tied=places[1] < places[2], ranked=rows)


def named_features(words: list[str], is_matrix: bool) -> list[str]:
    """The columns of a matrix without names are known by number, which would pass for words."""
    numbered = is_matrix and all(word.isdigit() for word in words)
    return [f"feature {word}" for word in words] if numbered else words


def stacked(frames: Iterable[pd.DataFrame], columns: Sequence[str]) -> pd.DataFrame:
    filled = [frame[list(columns)] for frame in frames]
    return pd.concat(filled, ignore_index=True) if filled else pd.DataFrame(columns=columns)


def typed_frame(rows: Sequence[Row], columns: dict[str, str]) -> pd.DataFrame:
    """With the same columns and types whether or not there are rows."""
    types = {name: TEXT if kind == "str" else kind for name, kind in columns.items()}
    return pd.DataFrame(rows, columns=list(columns)).astype(types)


def json_rows(frame: pd.DataFrame) -> list[Row]:
    """A missing number becomes null."""
    return list(json.loads(frame.to_json(orient="records", double_precision=15)))


def objects(values: Iterable[object]) -> pd.Series:
    """A column whose cells are lists or dictionaries."""
    return pd.Series(list(values), dtype=object)
