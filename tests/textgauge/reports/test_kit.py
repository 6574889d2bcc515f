import io
import shlex
import zipfile

import pandas as pd
import pytest

from tests.filled import AWKWARD_CORPUS, copy_filled
from tests.typesetting import compile_document
from textgauge.bench.errors import TextgaugeError
from textgauge.bench.per_class.kernels.committee import MEMBERS
from textgauge.bench.per_class.kernels.svm_sampling import FEEDBACK_SCALE
from textgauge.bench.per_class.methods import feedback
from textgauge.bench.per_class.splits import HELD_OUT_SHARE
from textgauge.bench.protocols import derive_protocol
from textgauge.registry.db.database import Registry
from textgauge.registry.queries import Results, View
from textgauge.registry.store.corpora import rename_corpus
from textgauge.reports.captions import protocol_of
from textgauge.reports.kit import build_kit
from textgauge.reports.kit.commands import reproduce_script
from textgauge.reports.kit.methods import methods_paragraph
from textgauge.reports.tables import TABLES


def paragraph_of(results, protocol=None):
    frames = [kind(results).frame for kind in TABLES.values() if kind.in_kit]
    return methods_paragraph(results, protocol or protocol_of(results), frames)


@pytest.mark.slow
def test_the_whole_kit_compiles(home, tmp_path):
    rename_corpus(copy_filled(home), "binary", "R&D {50%} 音楽")
    with zipfile.ZipFile(io.BytesIO(build_kit(Results(Registry())))) as kit:
        kit.extractall(tmp_path)
    text = " ".join(compile_document(tmp_path, bibliography=True).split())
    for words in ("Omid Madani", "Sites, 2020", "content hash", "YinLe", "Figure 9:", "Table 9:"):
        assert words in text
    sources = list(tmp_path.glob("*/*.tex"))
    assert len(sources) > 18
    assert all(source.with_suffix(".csv").stat().st_size for source in sources)


@pytest.mark.slow
def test_the_kit_has_the_users_corpus_in_detail_among_the_others(home):
    with copy_filled(home).write() as db:
        db.execute("UPDATE corpora SET origin = 'reference' WHERE name <> 'rising'")
    results = Results(Registry(), View(corpora=("easy", "hard", "rising")))
    with zipfile.ZipFile(io.BytesIO(build_kit(results))) as kit:
        names = ("tables/leaderboard", "tables/problems", "figures/learning-curves")
        corpora = [set(pd.read_csv(kit.open(f"{name}.csv"))["corpus"]) for name in names]
    assert corpora == [{"easy", "hard", "rising"}, {"rising"}, {"rising"}]


@pytest.mark.slow
def test_the_paragraph_tells_only_what_ran(results):
    def paragraph(protocol=None, **changes):
        return paragraph_of(results.with_view(**changes), protocol)

    usual = paragraph(corpora=(AWKWARD_CORPUS,))
    assert "90/10 splits (5 per problem)" in usual
    assert "information gain" in usual
    assert not any(words in usual for words in ("stemmed", "tree", "L1", "first subtracted"))
    assert "L1 path" in paragraph(corpora=("easy",), feature_method="svm-lars")
    assert r"r_t \geq 0.8$" in paragraph(threshold=0.8)
    derived = paragraph(derive_protocol(ngrams=2, stem="german", clean=False))
    assert "German Snowball stemmer, with $n$-grams of up to 2" in derived
    assert "Markup" not in derived

    bednar = results.with_view(protocol="bednar")
    own_split = paragraph_of(bednar)
    assert "own split" in own_split and "$C = 10$" in own_split
    assert not any(words in own_split for words in ("90/10", "F_{pc}", "feedback"))


@pytest.mark.slow
def test_the_paragraph_gives_the_constants_that_the_methods_use(results):
    paragraph = paragraph_of(results)
    for words in (
        f"committee of {MEMBERS} perceptrons",
        f"random {100 * (1 - HELD_OUT_SHARE):g}/{100 * HELD_OUT_SHARE:g} splits",
        f"about {feedback.QUESTIONS} features, an oracle accepted the {feedback.RELEVANT} of",
        f"scaled by {FEEDBACK_SCALE:g};",
    ):
        assert words in paragraph


def test_the_script_runs_only_textgauge_under_the_present_names(home):
    with copy_filled(home).write() as db:
        for name, command in (
            (AWKWARD_CORPUS, "textgauge score '/data/my file.csv' --name old"),
            ("shuffled", "touch elsewhere"),
        ):
            db.execute(
                """UPDATE study_methods SET command = ?
                WHERE study_id IN (SELECT study_id FROM visible_studies WHERE corpus = ?)""",
                [command, name],
            )
    results = Results(Registry())
    script = reproduce_script(results, paths=True)
    commands = [words for line in script.splitlines() if (words := shlex.split(line, True))]
    assert commands[:-1] == [
        ["set", "-e"],
        ["textgauge", "score", "/data/my file.csv", "--name", AWKWARD_CORPUS],
    ]
    assert commands[-1][:3] == ["textgauge", "export", "kit"]
    assert {AWKWARD_CORPUS, "shuffled", "grouped"} <= set(commands[-1])
    assert "/data" not in reproduce_script(results, paths=False)


def test_the_script_does_not_need_the_text_of_shipped_corpora(home):
    with copy_filled(home).write() as db:
        db.execute("UPDATE corpora SET origin = 'reference' WHERE name = 'easy'")
        db.execute("UPDATE study_methods SET command = 'textgauge score somewhere'")
    lines = reproduce_script(Results(Registry(), View(corpora=("easy", "hard"))), paths=True)
    scoring = [line for line in lines.splitlines() if "textgauge score" in line]
    assert scoring == ["# textgauge score somewhere", "textgauge score somewhere --name hard"]


def test_there_is_no_kit_of_nothing():
    with pytest.raises(TextgaugeError, match="textgauge score"):
        build_kit(Results(Registry()))
