"""Which corpora and protocols there are, and which of them a view means."""

import json
from collections.abc import Iterable
from dataclasses import replace
from difflib import get_close_matches
from typing import Any

import pandas as pd

from textgauge.bench.errors import TextgaugeError
from textgauge.bench.methods import METHODS, TASK
from textgauge.bench.protocols import PROTOCOLS
from textgauge.bench.wording import first_few
from textgauge.registry.db.database import Registry
from textgauge.registry.queries.frames import TEXT, objects
from textgauge.registry.queries.view import FEATURE_METHODS, INSTANCE_METHODS, View

CORPUS_COLUMNS = [
    *("corpus", "title", "origin", "documents", "classes", "multi_label", "features"),
    *("group_column", "language", "domain", "label_leak", "complete", "splits", "methods"),
    *("command", "task_kind", "holds_embeddings", "content_hash", "details", "reading", "audit"),
]


def visible_studies(registry: Registry) -> pd.DataFrame:
    """Every protocol's corpora, under the names that users see."""
    with registry.read() as db:
        table = db.sql("""
            SELECT * FROM visible_studies
            LEFT JOIN (
                SELECT study_id, avg(features)::INTEGER AS features
                FROM problems GROUP BY ALL
            ) USING (study_id)
            JOIN (
                SELECT study_id, list(struct_pack(method, version)) AS versions
                FROM study_methods GROUP BY ALL
            ) USING (study_id)
            ORDER BY protocol, corpus
        """).to_arrow_table()
    studies = table.drop_columns("versions").to_pandas()
    versions = [dict(run.values() for run in study) for study in table["versions"].to_pylist()]
    return with_details(studies).assign(
        methods=objects(in_table_order(study) for study in versions),
        outdated=objects(map(_outdated, versions)),
        **{column: objects(map(json.loads, studies[column])) for column in ("settings", "audit")},
    )


def with_details(studies: pd.DataFrame) -> pd.DataFrame:
    """With `details` and `reading` parsed, and the columns that come from them."""
    details, reading = (objects(map(json.loads, studies[name])) for name in ("details", "reading"))
    studies = studies.assign(details=details, reading=reading)
    titles = pd.Series([_title(study) for study in studies.to_dict("records")], dtype=TEXT)
    shared = studies[["protocol"]].assign(title=titles).duplicated(keep=False)
    return studies.assign(
        title=titles.mask(shared, studies["corpus"]),
        task_kind=pd.Series([each.get("task_kind") for each in details], dtype=TEXT),
        holds_embeddings=pd.Series([bool(r.get("holds_embeddings")) for r in reading], dtype=bool),
        is_matrix=pd.Series([each.get("text_columns") == [] for each in reading], dtype=bool),
    )


def protocols(studies: pd.DataFrame) -> pd.DataFrame:
    """The named protocols first, in their usual order, then the derived ones."""
    frame = studies.groupby("protocol", as_index=False).agg(
        key=("protocol_key", "first"),
        settings=("settings", "first"),
        corpora=("corpus", "size"),
        methods=("methods", stored_methods),
    )
    position = frame["protocol"].map({name: k for k, name in enumerate(PROTOCOLS)})
    return frame.loc[position.sort_values(kind="stable").index].reset_index(drop=True)


def in_table_order(methods: Iterable[str]) -> list[str]:
    given = set(methods)
    return [name for name in METHODS if name in given]


def stored_methods(lists: Iterable[list[str]]) -> list[str]:
    return in_table_order(name for methods in lists for name in methods)


def kept_studies(studies: pd.DataFrame, view: View) -> pd.DataFrame:
    """The studies in the view. A name that is not there is an error, not an empty frame."""
    known = list(dict.fromkeys([*PROTOCOLS, *studies["protocol"]]))
    if view.protocol not in known:
        raise TextgaugeError(
            f"Nothing is scored under a protocol {view.protocol!r}. Use one of: {', '.join(known)}."
        )
    kept = studies[studies["protocol"] == view.protocol]
    for name in set(view.corpora) - set(kept["corpus"]):
        raise TextgaugeError(_not_found(studies, view.protocol, name))
    if view.corpora:
        kept = kept[kept["corpus"].isin(view.corpora)]
    for column, wanted in (("language", view.language), ("domain", view.domain)):
        if wanted:
            kept = kept[kept[column].str.casefold() == wanted.casefold()]
    return kept


def with_methods(view: View, methods: list[str]) -> View:
    """Fill in the methods that the view leaves open. Without a whole task, ranks are per class."""
    instance, feature = (
        next((name for name in choices if name in methods), None)
        for choices in (INSTANCE_METHODS, FEATURE_METHODS)
    )
    return replace(
        view.per_class if methods and TASK not in methods else view,
        instance_method=view.instance_method or instance,
        feature_method=view.feature_method or feature,
    )


def _title(study: dict[str, Any]) -> str:
    """The catalog's title, unless the user gave their copy a name of their own."""
    renamed = study["origin"] != "reference" and study["corpus"] != study["reading"].get("name")
    return study["corpus"] if renamed else study["details"].get("title") or study["corpus"]


def _not_found(studies: pd.DataFrame, protocol: str, name: str) -> str:
    elsewhere = studies.loc[studies["corpus"] == name, "protocol"]
    if len(elsewhere):
        return (
            f"The corpus {name!r} is not scored under the protocol {protocol!r}. "
            f"Choose a protocol that it has: {', '.join(elsewhere)}."
        )
    here = studies.loc[studies["protocol"] == protocol, "corpus"]
    nearest = get_close_matches(name, list(here), n=len(here) or 1, cutoff=0)
    cure = f"Use one of: {first_few(nearest, 10)}." if len(here) else "Score it first."
    return f"There is no corpus {name!r}. {cure}"


def _outdated(versions: dict[str, int]) -> list[str]:
    return [m for m in in_table_order(versions) if versions[m] != METHODS[m].version]
