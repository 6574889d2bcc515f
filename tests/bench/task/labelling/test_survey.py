import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import f1_score

from tests.bench.task.labelling.projects import PILOT, labelled_rows, population
from tests.bench.task.tasks import several_labels
from tests.synthetic import as_corpus, topic_frame
from textgauge.bench.corpora.corpus import Corpus
from textgauge.bench.protocols import STANDARD
from textgauge.bench.task import scores
from textgauge.bench.task.building import first_tasks
from textgauge.bench.task.curves import run_curve
from textgauge.bench.task.labelling.pool_sample import SAMPLE_SIZE, sample_of
from textgauge.bench.task.labelling.survey import Survey
from textgauge.bench.task.results import OFFICIAL, TaskKey


def unlabelled(texts):
    return Corpus([()] * len(texts), list(texts))


def survey_of(corpus, pool=(), rounds=None):
    tasks = first_tasks(corpus, STANDARD)
    survey = Survey(corpus, unlabelled(pool), rounds, STANDARD, tasks)
    return survey, survey.today(tasks, jobs=1)[""]


@pytest.mark.parametrize("labels", [PILOT, 500])
def test_the_pool_gives_the_f1_on_new_documents_however_the_labels_were_picked(labels):
    frame, rows = population(), np.sort(labelled_rows(labels))
    survey, today = survey_of(as_corpus(frame.loc[rows]), frame.drop(rows)["text"])
    named = survey.project("").pool_scores(np.arange(len(survey.sample))).argmax(axis=1)
    truth = frame.drop(rows)["label"].iloc[survey.sample_positions].str[-1].astype(int)
    on_the_pool = f1_score(truth, named, average="macro")
    assert (today.basis, today.chosen, today.pool_size) == ("pool", labels > PILOT, 3000 - labels)
    assert today.interval.low < on_the_pool < today.interval.high < today.interval.low + 0.2
    assert not today.foreign_pool
    assert (today.cross_validated < on_the_pool - 0.1) == today.chosen


def test_several_labels_a_document_get_an_f1_too():
    texts, labels = several_labels(900)
    _, today = survey_of(Corpus(labels[:300], texts[:300]), texts[300:])
    assert not today.chosen and today.f1 == pytest.approx(today.cross_validated, abs=0.06)


def test_labels_that_say_nothing_are_no_better_than_guessing():
    frame = topic_frame(1000, 2, signal=0)
    _, today = survey_of(as_corpus(frame[:300]), frame["text"][300:])
    assert today.f1 < 0.58 and today.interval.low < today.guessing


def test_the_early_rows_are_told_from_the_chosen_ones_that_follow():
    survey, today = survey_of(as_corpus(population().loc[labelled_rows(600)]))
    assert (today.chosen, today.basis) == (True, None)
    assert 0.8 * PILOT < len(survey.random_rows) == survey.random_rows[-1] + 1 < 1.2 * PILOT


def test_the_rounds_tell_them_wherever_they_stand():
    corpus = as_corpus(population()[:300])
    assert survey_of(corpus, rounds=[0, 0, 2] * 100)[0].random_rows.tolist()[:3] == [0, 1, 3]
    assert survey_of(corpus, rounds=[0] * 299 + [1])[0].random_rows is None


def test_sorted_files_and_harder_sources_are_not_taken_for_chosen_labels():
    easy, hard = (topic_frame(300, 3, signal=s, seed=k) for k, s in enumerate([0.3, 0.08]))
    texts = population()[:600]
    short = texts[300:].assign(text=texts["text"][300:].str[:63])
    files = pd.concat([easy, hard]), pd.concat([texts[:300], short]), texts.sort_values("label")
    assert [survey_of(as_corpus(file))[0].chosen for file in files] == [False] * 3


def test_a_pool_from_another_source_is_noticed_and_not_used():
    _, today = survey_of(as_corpus(population()[:PILOT]), topic_frame(500, seed=1)["text"])
    assert (today.foreign_pool, today.chosen, today.basis) == (True, False, None)


def test_a_test_part_gives_its_own_f1_and_shows_that_the_rest_was_chosen():
    frame, rows = population(), np.sort(labelled_rows(600)[PILOT:])
    test = frame.drop(labelled_rows(600))[:300]
    corpus = as_corpus(pd.concat([frame.loc[rows], test]), parts=["train"] * 400 + ["test"] * 300)
    _, today = survey_of(corpus)
    official = run_curve(first_tasks(corpus, STANDARD)[""], TaskKey("", "", "", OFFICIAL, 0))
    assert (today.basis, today.labels, today.chosen) == ("test part", 400, True)
    assert today.f1 == pytest.approx(scores.macro_f1(official).value[-1])
    assert today.error == pytest.approx((today.f1 * (1 - today.f1) / 300) ** 0.5, rel=0.15)


def test_the_sample_of_a_pool_hardly_changes_from_round_to_round():
    pool = unlabelled([f"text {k}" for k in range(10_000)])
    later = pool.take(range(200, 10_000))
    before, after = ({each.texts[k] for k in sample_of(each)} for each in (pool, later))
    assert len(after) == SAMPLE_SIZE and len(after - before) < 70
    assert len(sample_of(pool.take(range(20)))) == 0
