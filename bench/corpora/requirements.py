"""What a corpus needs before anything can be scored. These checks are quick."""

from textgauge.bench.corpora.corpus import Corpus
from textgauge.bench.errors import TextgaugeError
from textgauge.bench.protocols import Protocol


def check_scorable(corpus: Corpus, protocol: Protocol) -> None:
    if len(corpus.classes) < 2 and (not corpus.classes or all(corpus.labels)):
        found = f"only one class, {next(iter(corpus.classes))!r}" if corpus.classes else "no labels"
        raise TextgaugeError(
            f"The corpus has {found}, so there is nothing to tell apart. "
            "Add documents of another class, or choose another label column."
        )
    parts = set(corpus.parts or ())
    if protocol.own_split and not ("train" in parts and parts & {"test", "dev"}):
        raise TextgaugeError(
            f"The {protocol.base} protocol needs the corpus's own training and test parts. "
            "This one has none: add a split column, give train and test files, or use `standard`."
        )
