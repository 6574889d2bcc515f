"""A registry of small made-up studies, really scored, for tests and benchmarks.

with `from tests.filled import filled` a test gets it as a fixture, in its own data folder
python -m tests.filled FOLDER [CORPORA]  fills a folder, and clones it up to CORPORA
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from tests.kept import copy_of
from tests.scoring import score_with
from tests.synthetic import topic_frame
from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.corpora.reading import read_corpus
from textgauge.bench.protocols import PROTOCOLS
from textgauge.registry.db.database import Registry

AWKWARD_CORPUS = "R&D_50% [draft]"
AWKWARD_LABELS = ("a<b|c", "α≥β", "音楽", "=1+1", "**[x](y)** <b>z</b>")
CITATION = "@misc{sites,\n  author = {Žofia Müller},\n  title = {Sites},\n  year = {2020}\n}"


def score_frame(registry, name, frame, *, by=None, splits=5, **options):
    roles = ReadOptions(text_columns=("text",), label_column="label", by=by)
    reading = read_corpus(frame, roles)
    return score_with(registry, reading, name=name, splits=splits, jobs=1, **options)


def fill(registry):
    """Under `standard`, at 5 splits and with the default methods unless said:

    easy       3 problems, all methods       hard       4 problems, all but the trees
    binary     1 problem, German             grouped    2 groups (`site`) of 3 problems
    shuffled   nothing learnable, unranked   quick      2 splits, so no intervals
    rising     4 problems, one of them a lower bound
    AWKWARD_CORPUS: provisional problems named AWKWARD_LABELS, and one too small to score.
    Under `bednar`: `own split`, 3 problems.
    """
    news = {"language": "English", "domain": "news"}
    no_trees = "default,svm-active,svm-random,svm-lars"
    score_frame(registry, "easy", topic_frame(240, 3, signal=0.35), methods="all", details=news)
    hard = topic_frame(400, 4, signal=0.15, seed=1)
    score_frame(registry, "hard", hard, methods=no_trees, details=news)
    score_frame(registry, "rising", topic_frame(120, 4, length=40, vocabulary=2000, seed=8))
    mail = {"language": "German", "domain": "mail"}
    score_frame(registry, "binary", topic_frame(300, 2, signal=0.25, seed=2), details=mail)
    sites = {"north": 0.4, "south": 0.28}
    grouped = [topic_frame(180, 3, signal=s, seed=3).assign(site=k) for k, s in sites.items()]
    score_frame(
        registry,
        "grouped",
        pd.concat(grouped, ignore_index=True),
        by="site",
        details={"bibtex": CITATION},
    )
    score_frame(registry, "shuffled", topic_frame(200, 2, signal=0, seed=4))
    score_frame(registry, "quick", topic_frame(180, 3, signal=0.3, seed=5), splits=2)
    awkward = topic_frame(200, 5, signal=0.4, seed=6)
    awkward["label"] = awkward["label"].map(lambda label: AWKWARD_LABELS[int(label[-1])])
    awkward.loc[:2, "label"] = "rare"
    score_frame(registry, AWKWARD_CORPUS, awkward)
    own = topic_frame(300, 3, signal=0.25, seed=7)
    own["split"] = np.where(own.index < 210, "train", "test")
    score_frame(registry, "own split", own, protocol=PROTOCOLS["bednar"])
    return registry


def clone(registry, corpora=100, problems=50, splits=10):
    """Add corpora `copy 1`, … with the default methods, from the problems and splits stored."""
    with registry.write() as db:
        db.execute(f"""
            CREATE TEMP TABLE sources AS
            SELECT p.*, row_number() OVER (ORDER BY hash(p.id)) - 1 AS place, splits
            FROM problems p JOIN visible_studies USING (study_id)
            WHERE protocol = 'standard' AND skip_reason IS NULL AND splits >= 5;

            CREATE TEMP TABLE copies AS
            SELECT k, nextval('corpus_ids') AS corpus_id, nextval('study_ids') AS study_id
            FROM range(1, {corpora} + 1 - (SELECT count(*) FROM corpora)) AS numbers(k);

            CREATE TEMP TABLE parts AS
            SELECT nextval('problem_ids') AS new_id, * FROM (
                SELECT copies.study_id AS new_study, j, k, sources.*
                FROM copies, range({problems}) AS numbers(j), sources
                WHERE place = hash(k, j % (1 + k % {problems})) % (SELECT count(*) FROM sources)
                ORDER BY k, j
            );

            INSERT INTO corpora BY NAME
            SELECT c.* REPLACE (corpus_id AS id, 'copy ' || k AS name, md5(k::TEXT) AS content_hash,
                {problems} AS classes, NULL AS group_column)
            FROM copies, (FROM corpora ORDER BY id LIMIT 1) c;

            INSERT INTO studies BY NAME
            SELECT s.* REPLACE (study_id AS id, copies.corpus_id AS corpus_id)
            FROM copies, (FROM studies ORDER BY id LIMIT 1) s;

            INSERT INTO study_methods BY NAME
            SELECT study_id, method, version, {splits} AS splits FROM copies, (
                SELECT DISTINCT method, version FROM study_methods
                WHERE method IN ('svm-full', 'feedback') OR method LIKE 'committee%'
            );

            INSERT INTO problems BY NAME
            SELECT * EXCLUDE (new_id, new_study, j, k, place, splits) REPLACE (new_id AS id,
                new_study AS study_id, 'topic ' || j AS name, 'topic ' || j AS label,
                NULL AS group_name)
            FROM parts;
        """)
        for table in ("stored_runs", "stored_curves"):
            db.execute(f"""
                INSERT INTO {table}
                SELECT r.* REPLACE (new_study AS study_id, new_id AS problem_id, n AS split,
                    n AS repetition)
                FROM (
                    SELECT *, hash(new_id, n) % splits AS old FROM parts, range({splits}) numbers(n)
                ) p
                JOIN {table} r ON r.problem_id = p.id AND r.split = p.old
                SEMI JOIN study_methods m ON m.study_id = new_study AND m.method = r.method
                ORDER BY new_id, n
            """)
    return registry


def copy_filled(home):
    return copy_of(fill, home)


@pytest.fixture
def filled(home):
    return copy_filled(home)


if __name__ == "__main__":
    made = fill(Registry(Path(sys.argv[1])))
    if len(sys.argv) > 2:
        clone(made, int(sys.argv[2]))
