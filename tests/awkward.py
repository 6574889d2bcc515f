"""A registry whose names are awkward, and whose results carry every mark.

PYTEST_DONT_REWRITE: tests both import this and load it as a plugin.
"""

import pandas as pd
import pytest

from tests.scoring import score_with
from tests.synthetic import topic_frame
from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.corpora.reading import read_corpus
from textgauge.bench.study.protocols import PROTOCOLS
from textgauge.registry.db.database import Registry
from textgauge.registry.queries import Results

NAMES = ["R&D_50%", "[draft]", "a<b|c", "α≥β", "音楽", "=1+1"]
EASY, NOISE, GROUPED = "R&D {50%} 音楽", "=noise", "by_site"
CITATION = "@misc{sites,\n  author = {Žofia Müller},\n  title = {Sites},\n  year = {2020}\n}"


@pytest.fixture(scope="session")
def awkward(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TEXTGAUGE_REFERENCE", "off")
        return Results(fill(tmp_path_factory.mktemp("awkward")))


def fill(home):
    registry = Registry(home)

    def score(frame, name, by=None, **options):
        reading = read_corpus(frame, ReadOptions(("text",), "label", by=by))
        score_with(registry, reading, name=name, splits=5, jobs=1, **options)

    easy = topic_frame(240, 6, signal=0.4)
    easy["label"] = easy["label"].map({f"class{k}": name for k, name in enumerate(NAMES)})
    easy.loc[:2, "label"] = "rare"
    score(easy, EASY, command="textgauge score '/data/my file.csv' --name old")
    score(topic_frame(120, 2, signal=0, seed=1), NOISE, command="touch elsewhere")
    sites = pd.concat(
        topic_frame(120, 2, signal=0.3, seed=seed).assign(site=f"site_{seed}") for seed in (2, 3, 4)
    )
    score(sites, GROUPED, by="site", methods="all", details={"bibtex": CITATION})
    parts = topic_frame(160, 3, seed=5).assign(split=["train"] * 120 + ["test"] * 40)
    score(parts, "own split", protocol=PROTOCOLS["bednar"])
    return registry
