from math import nan

import pytest

from tests.filled import AWKWARD_CORPUS, score_frame
from tests.synthetic import topic_frame
from textgauge.bench.protocols import PROTOCOLS
from textgauge.registry.db.database import Registry
from textgauge.registry.queries import Results
from textgauge.registry.queries.per_class.published import published
from textgauge.registry.queries.per_class.replication.evidence import Measurement
from textgauge.registry.queries.per_class.replication.rules import (
    CORRELATED,
    WEAKLY_CORRELATED,
    above,
    effect,
    near,
)
from textgauge.registry.store.corpora import rename_corpus

# Made-up corpora under the shipped names, to reach every claim.
NAMES = {
    "easy": "reuters10",
    "hard": "20newsgroups",
    "binary": "techtc100",
    "quick": "webkb",
    "grouped": "webkb_by_university",
    "rising": "trec_questions",
    AWKWARD_CORPUS: "trec_questions_fine",
    "own split": "reuters_modapte",
}


@pytest.fixture
def named(filled):
    for old, new in NAMES.items():
        rename_corpus(filled, old, new)
    with filled.write() as db:
        for old, new in (("class0", "acq"), ("class1", "wheat")):
            db.execute("UPDATE problems SET name = ? WHERE name = ?", [new, old])
    return filled


def test_without_results_every_claim_is_listed_as_not_measured():
    claims = Results(Registry()).replication()
    assert set(claims["holds"]) == {"not measured"}
    assert claims["ours"].isna().all()
    assert claims["claim"].is_unique
    findings = [0.81, 0.613, 0.682, 0.95, 0.88, 0.79, 0.73, 0.754, 0.92, 0.89, 0.61, 0.2, 0.4]
    findings += [0.18, 0.336, 0.516, 0.651, 0.57, -0.65, 0.46, 3400]
    assert set(findings) <= set(claims["published"])


def test_every_claim_is_measured_with_the_figures_of_the_other_frames(named):
    results = Results(named)
    claims = results.replication().set_index("claim")
    assert list(claims.query("holds == 'not measured'").index) == []
    board = results.leaderboard().set_index("corpus")
    assert claims.loc["20 Newsgroups: I_pc", "ours_low"] == board.loc["20newsgroups", "I_pc_low"]
    news = results.with_view(corpora=["20newsgroups", "reuters10"])
    support = claims.loc["C_i rises with the number of support vectors: r"]
    assert support["ours"] == pytest.approx(
        news.correlation("support_vectors", "C_i")["pearson"][0]
    )


@pytest.mark.slow
def test_other_corpora_move_no_claim(named):
    before = Results(named).replication()
    score_frame(named, "one more", topic_frame(200, 4, signal=0.2, seed=30))
    assert Results(named).replication().equals(before)


@pytest.mark.slow
def test_the_papers_protocol_decides_and_shipped_results_come_first(named):
    frame = topic_frame(240, 3, signal=0.35)
    score_frame(named, "reuters10", frame, protocol=PROTOCOLS["madani"], methods="committee-active")
    with named.write() as db:
        db.execute("UPDATE corpora SET origin = 'reference'")
    score_frame(named, "reuters10", topic_frame(150, 3, seed=9), methods="committee-active")
    results = Results(named)
    claim = results.replication().set_index("claim").loc["Reuters-21578: I_pc"]
    shipped = results.leaderboard().set_index("corpus").loc["reuters10 (reference)"]
    assert claim["protocol"] == "madani"
    assert claim["ours"] != claim["ours_standard"] == shipped["I_pc"]


@pytest.mark.parametrize(
    ("rule", "theirs", "ours", "holds"),
    [
        (CORRELATED, 0.8, Measurement(0.7, 0.5, 0.8), "yes"),
        (CORRELATED, 0.8, Measurement(0.3, 0.1, 0.5), "partly"),
        (CORRELATED, 0.8, Measurement(0.8, -0.1, 0.99), "no"),
        (CORRELATED, -0.65, Measurement(0.65, 0.5, 0.8), "no"),
        (CORRELATED, -0.65, Measurement(-0.6, -0.7, -0.5, carried_by="one"), "no"),
        (WEAKLY_CORRELATED, 0.4, Measurement(-0.8), "no"),
        (WEAKLY_CORRELATED, 0.4, Measurement(0.3, carried_by="one"), "yes"),
        (near(0.05), 0.48, Measurement(0.4), "partly"),
        (near(0.05), 0.48, Measurement(0.25), "no"),
        (above(1), 2, Measurement(1.5, nan, nan), "partly"),
        (effect(100), 3400, Measurement(3000, 2000, 4000), "yes"),
        (effect(100), 3400, Measurement(3000, 3000, 3000, at_least=True), "partly"),
    ],
)
def test_the_rules(rule, theirs, ours, holds):
    assert rule.judge(theirs, ours) == holds


def test_the_published_figures_are_those_printed(shared):
    lines = (shared / "papers" / "madani-2009.txt").read_text().splitlines()
    digits = {"Table 3": "{value:.2f} ({sd:.2f})", "Table 5": "{value:.3f}", "Table 2": "{value:g}"}
    for (source, corpus), rows in published().groupby(["source", "corpus"]):
        cells = " | ".join(digits[source].format(**row) for row in rows.to_dict("records"))
        assert any(cells in line.replace("<i>", "").replace("</i>", "") for line in lines), corpus
