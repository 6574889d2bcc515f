"""Random corpora come back equal from every format, and damaged ones never crash a reader."""

import gzip
import html
import json
import random

import arff
import pytest

from tests.bench.corpora.saving import (
    as_bytes,
    delimited,
    frame,
    json_lines,
    pairs,
    read,
    tarred,
    workbook,
    zipped,
)
from textgauge.bench.audit import audit
from textgauge.bench.errors import TextgaugeError

WORDS = [
    *("the", "of", "river", "stone", "text", "label", "null", "NA", "12", "=1", "#", "%", "{x}"),
    *("café", "книга", "电影", "🙂", "it's", '"so"', '5"', "a,b", "one;", "x|y", "<b", "&", "\\"),
]
LABELS = ["pos", "neg", "NA", "01", "1.10", "Sci-Tech", "été", "体育"]


def random_rows(rng, breaks):
    labels = rng.sample(LABELS, rng.randint(2, 4))
    gaps = [" "] * 12 + ([", ", "\n", "\t", "\n\n"] if breaks else [", "])

    def text():
        words = rng.choices(WORDS, k=rng.randint(4, 15))
        return "".join(word + rng.choice(gaps) for word in words) + "end"

    return [(text(), labels[k % len(labels)]) for k in range(rng.randint(20, 60))]


def as_arff(rows):
    attributes = [("text", "STRING"), ("class", sorted({label for _, label in rows}))]
    return arff.dumps({"relation": "r", "attributes": attributes, "data": rows})


def as_sgml(rows):
    return "".join(
        f'<REUTERS NEWID="{k}">\n<TOPICS><D>{label}</D></TOPICS>\n'
        f"<TEXT><BODY>{html.escape(text)}</BODY></TEXT>\n</REUTERS>\n"
        for k, (text, label) in enumerate(rows)
    )


def as_folders(rows):
    return {f"{label}/{k}": text for k, (text, label) in enumerate(rows)}


WRITERS = {
    "a.csv": delimited,
    "semicolons.csv": lambda rows: delimited(rows, delimiter=";", lineterminator="\r\n"),
    "no header.csv": lambda rows: delimited(rows, None),
    "a.tsv": lambda rows: delimited(rows, delimiter="\t").encode("utf-16"),
    "line unquoted.tsv": lambda rows: "".join(f"{c}\t{text}\n" for text, c in rows),
    "line fasttext.txt": lambda rows: "".join(f"__label__{c} {text}\n" for text, c in rows),
    "a.json": lambda rows: json.dumps(frame(rows).to_dict("records"), indent=1),
    "a.jsonl": lambda rows: json_lines(frame(rows).to_dict("records")),
    "a.parquet": lambda rows: frame(rows).to_parquet(),
    "a.xlsx": lambda rows: workbook(a=[("text", "label"), *rows]),
    "a.arff": as_arff,
    "a.sgm": as_sgml,
    "a.zip": lambda rows: zipped(as_folders(rows)),
    "a.tar": lambda rows: tarred(as_folders(rows)),
    "a.csv.gz": lambda rows: gzip.compress(delimited(rows).encode(), mtime=0),
}


@pytest.mark.parametrize("seeds", [range(5), pytest.param(range(5, 25), marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", WRITERS)
def test_round_trip(tmp_path, name, seeds):
    for seed in seeds:
        rows = random_rows(random.Random(seed), breaks=not name.startswith("line"))
        assert pairs(read(tmp_path, WRITERS[name](rows), name)) == sorted(rows), seed


def random_svmlight(rng):
    rows = [[rng.choice([0, 0, 1, 2.5]) for _ in range(8)] for _ in range(20)] + [[1] * 8]
    labels = [tuple(sorted(rng.sample("0123", rng.randint(1, 2)))) for _ in rows]
    lines = [
        " ".join([",".join(own), *(f"{k}:{value}" for k, value in enumerate(row, 1) if value)])
        for own, row in zip(labels, rows, strict=True)
    ]
    return "\n".join(lines), rows, labels


def test_svmlight_round_trip(tmp_path):
    for seed in range(25):
        content, rows, labels = random_svmlight(random.Random(seed))
        corpus = read(tmp_path, content, "a.dat").corpus
        assert (corpus.matrix.toarray().tolist(), list(corpus.labels)) == (rows, labels)


@pytest.mark.parametrize("tries", [6, pytest.param(30, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", [*WRITERS, "a.svm"])
def test_damage_gives_a_corpus_or_a_message(tmp_path, name, tries):
    rng = random.Random(0)
    content = WRITERS[name](random_rows(rng, False)) if name in WRITERS else random_svmlight(rng)[0]
    whole = as_bytes(content)
    size = len(read(tmp_path, whole, name).corpus)
    for _ in range(tries):
        at, junk = rng.randrange(len(whole)), rng.randbytes(rng.randint(1, 8))
        cut, overwritten = whole[:at], whole[:at] + junk + whole[at + len(junk) :]
        try:
            reading = read(tmp_path, rng.choice([cut, overwritten, whole[at:]]), name)
        except TextgaugeError as error:
            assert name.split(".")[0] in str(error)
        else:
            assert 0 < len(reading.corpus) <= size + len(junk)
            json.dumps([reading.summary(), repr(audit(reading))], ensure_ascii=False).encode()


@pytest.mark.parametrize("name", ["line unquoted.tsv", "line fasttext.txt", "a.jsonl"])
def test_a_file_cut_after_a_line_gives_the_rows_before_it(tmp_path, name):
    for seed in range(10):
        rng = random.Random(seed)
        rows = random_rows(rng, breaks=False)
        kept = rng.randrange(10, len(rows))
        content = "\n".join(WRITERS[name](rows).split("\n")[:kept])
        assert pairs(read(tmp_path, content, name)) == sorted(rows[:kept]), seed
