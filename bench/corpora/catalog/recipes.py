"""From the files that a corpus's makers publish to the corpus that the catalog describes."""

import zipfile
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from textgauge.bench.corpora.options import NO_COLUMN, ReadOptions
from textgauge.bench.corpora.reading import read_corpus
from textgauge.bench.errors import TextgaugeError

# Takes the downloaded files and the folder they are in; returns a source for `read_corpus`.
Recipe = Callable[[Sequence[Path], Path], Any]


def _as_published(files: Sequence[Path], cache: Path) -> Sequence[Path]:
    return files


def _reuters_top_ten(files: Sequence[Path], cache: Path) -> pd.DataFrame:
    stories = read_corpus(files, ReadOptions(split_column=NO_COLUMN, encoding="latin-1")).corpus
    top_ten = {topic for topic, _ in Counter(stories.classes).most_common(10)}
    return _with_topics(pd.DataFrame({"text": stories.texts, "labels": stories.labels}), top_ten)


def _reuters_modapte(files: Sequence[Path], cache: Path) -> pd.DataFrame:
    stories = read_corpus(files, ReadOptions(split_column="split", encoding="latin-1")).corpus
    frame = pd.DataFrame({"text": stories.texts, "labels": stories.labels, "split": stories.parts})
    topics_by_part = frame.explode("labels").groupby("split")["labels"].agg(set)
    return _with_topics(frame, set.intersection(*topics_by_part))


def _with_topics(frame: pd.DataFrame, topics: set[str]) -> pd.DataFrame:
    labels = frame["labels"].map(lambda row: [topic for topic in row if topic in topics])
    return frame.assign(labels=labels)[labels.map(bool)]


def _webkb(files: Sequence[Path], cache: Path) -> pd.DataFrame:
    pages = read_corpus(files, ReadOptions(by="subfolder", encoding="latin-1")).corpus
    frame = pd.DataFrame({"text": pages.texts, "labels": pages.labels, "university": pages.groups})
    return _with_topics(frame, {"course", "faculty", "project", "student"})


def _trec(files: Sequence[Path], cache: Path) -> pd.DataFrame:
    rows = []
    for part, file in zip(("train", "test"), files, strict=True):
        for line in file.read_bytes().splitlines():
            fine, _, text = line.decode("latin-1").partition(" ")
            rows.append((text, fine.partition(":")[0], fine, part))
    return pd.DataFrame(rows, columns=["text", "labels", "fine_label", "split"])


def _sms(files: Sequence[Path], cache: Path) -> pd.DataFrame:
    with zipfile.ZipFile(files[0]) as archive:
        lines = archive.read("SMSSpamCollection").splitlines()
    return pd.DataFrame(
        [line.decode().split("\t", 1) for line in lines], columns=["labels", "text"]
    )


def _rcv1(files: Sequence[Path], cache: Path) -> tuple[Any, list[list[str]]]:
    from sklearn.datasets import fetch_rcv1

    try:
        rcv1 = fetch_rcv1(data_home=cache, subset="train")
    except OSError as error:
        raise TextgaugeError(
            f"scikit-learn could not download and check RCV1 ({error}). Try again later."
        ) from error
    return rcv1.data, [list(rcv1.target_names[topics]) for topics in rcv1.target.tolil().rows]


RECIPES: dict[str, Recipe] = {
    "as-published": _as_published,
    "reuters-top-ten": _reuters_top_ten,
    "reuters-modapte": _reuters_modapte,
    "webkb": _webkb,
    "trec": _trec,
    "sms": _sms,
    "rcv1": _rcv1,
}
