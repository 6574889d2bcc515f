"""Files that were once misread or refused, with the right answers in ../shared/faults."""

import json

import pytest

from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.corpora.reading import read_corpus
from textgauge.bench.errors import TextgaugeError

REFUSED = {"vowpal.data": "Vowpal Wabbit", "vote_shares.csv": "'isOutdoor' holds fractions"}
NOTED = {"vote_share_columns.csv": "0.5 or more counts as the label"}


def test_every_case_is_read_rightly_or_gets_its_message(shared):
    folder = shared / "faults"
    cases = json.loads((folder / "expected.json").read_text())
    assert REFUSED.keys() | NOTED.keys() < cases.keys()
    for name, case in cases.items():
        options = ReadOptions(label_column=case["args"][1] if "args" in case else None)
        if name in REFUSED:
            with pytest.raises(TextgaugeError, match=REFUSED[name]):
                read_corpus(folder / name, options)
            continue
        summary = read_corpus(folder / name, options).summary()
        if name in NOTED:
            assert NOTED[name] in " ".join(summary["notes"])
        else:
            assert {key: summary[key] for key in case["read"]} == case["read"], name
