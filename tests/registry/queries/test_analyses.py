"""Each analysis against the same figure worked from the stored points with pandas."""

import numpy as np
import pandas as pd
import pytest

from tests.filled import score_frame
from tests.synthetic import topic_frame
from textgauge.registry.queries import Results


def test_mean_curves(results):
    points = results.curves("hard", "class2").query("curve == 'feedback-on'")
    by_split = points.groupby(["size", "split"])["f1"].mean().groupby("size")
    curve = results.mean_curves("hard", "class2").query("curve == 'feedback-on'")
    np.testing.assert_allclose(curve["f1"], by_split.mean())
    high = (by_split.mean() + 2.776 * by_split.sem()).clip(upper=1)
    np.testing.assert_allclose(curve["f1_high"], high, atol=1e-3)
    np.testing.assert_allclose(curve["target"], 0.95 * points["ceiling"].mean())


def test_a_corpus_curve_is_the_mean_of_its_problems(results):
    means = results.mean_curves("easy").groupby(["curve", "size"])["share"].mean()
    curves = results.corpus_curves("easy").set_index(["curve", "size"])["share"]
    np.testing.assert_allclose(curves.sort_index(), means)


def test_feedback(results):
    points = results.curves("hard", "class0").query("method == 'feedback'")
    f1 = points.pivot_table("f1", "size", "curve")
    best = results.problems("hard")["max_f1"].iloc[0]
    p_al, p_ifs = f1.loc[[2, 4, 8, 16, 32]].mean() / best
    row = results.feedback("hard").set_index("problem").loc["class0"]
    assert row["feedback_gain"] == pytest.approx(p_ifs - p_al)
    assert row["speed_up"] == pytest.approx(p_ifs / p_al - 1)
    assert (row["f1_12_without"], row["f1_12_with"]) == pytest.approx(tuple(f1.loc[12]))
    assert set(row["ask_about"]) & set(results.problems("hard")["top_words"].iloc[0])
    assert results.feedback()["feedback_gain"].is_monotonic_decreasing
    assert results.feedback("quick")["verdict"].isna().all()


def test_feedback_by_corpus(results):
    problems = results.feedback("grouped")
    row = results.feedback_by_corpus().set_index("corpus").loc["grouped"]
    assert row["feedback_gain"] == pytest.approx(problems["feedback_gain"].mean())
    assert row["speed_up"] == pytest.approx(problems["p_ifs"].sum() / problems["p_al"].sum() - 1)
    assert row["helps"] == (problems["verdict"] == "helps").sum()


def test_micro_and_macro_f1_over_starts(results):
    results = results.with_view(protocol="bednar")
    points = results.curves().query("method == 'svm-active'").groupby(["size", "start"])
    counts = points[["true_positives", "false_positives", "false_negatives"]].sum()
    hits = counts["true_positives"]
    averages = {"micro": 2 * hits / (hits + counts.sum(axis=1)), "macro": points["f1"].mean()}
    curve = results.micro_macro().query("method == 'svm-active'")
    for name, by_start in averages.items():
        np.testing.assert_allclose(curve[f"{name}_f1"], by_start.groupby("size").mean())
        sd = by_start.groupby("size").std()
        np.testing.assert_allclose(curve[f"{name}_f1_sd"], sd, atol=1e-12)


def test_labels_to_match_lie_where_the_random_curve_catches_up(results):
    results = results.with_view(protocol="bednar")
    row = results.labels_to_match(20).query("learner == 'svm' and average == 'macro'").iloc[0]
    f1 = results.micro_macro().pivot(index="size", columns="method", values="macro_f1")
    first = (f1["svm-random"] >= f1.loc[20, "svm-active"]).idxmax()
    assert row["f1"] == pytest.approx(f1.loc[20, "svm-active"])
    assert 20 < first - 1 < row["random_labels"] <= first
    assert set(results.labels_to_match(10**6)["active_labels"]) == {210}


def test_the_planner_reads_the_mean_curve(results):
    curve = results.mean_curves("hard", "class0").query("curve == 'svm-random'")
    wanted = "problem == 'class0' and method == 'svm-random'"
    row = results.plan(0.7, "hard").query(wanted).iloc[0]
    there = np.interp(np.log(row["labels"]), np.log(curve["size"]), curve["max_f1"])
    assert (row["reached"], there) == (True, pytest.approx(0.7))
    row = results.plan(1, "hard").query(wanted).iloc[0]
    assert (row["reached"], np.isnan(row["labels"])) == (False, True)
    assert row["note"].startswith("Out of reach")
    assert results.plan(0.5, "binary")["note"].str.contains("Random guessing").all()


def test_a_target_beyond_a_methods_cap_is_a_lower_bound(filled):
    with filled.write() as db:
        db.execute("UPDATE stored_runs SET pool = 5000, ceiling = 1 WHERE method = 'svm-random'")
    row = Results(filled).plan(0.99, "hard").query("method == 'svm-random'").iloc[0]
    assert (row["reached"], row["labels"], row["labels_at_least"]) == (False, 360, True)


def test_correlations_are_over_learnable_problems(results):
    problems = results.problems().query("learnable")
    pair, found = problems[["I_pc", "F_pc"]], results.correlation("I_pc", "F_pc")
    centred = pair - pair.groupby(problems["corpus"]).transform("mean")
    assert list(found["pearson"][:2]) == pytest.approx(
        [p.corr().iloc[0, 1] for p in (pair, centred)]
    )
    assert found["n"][0] == len(problems) < len(results.problems().query("scored"))
    one = found.set_index("corpus").loc["binary"]
    assert (np.isnan(one["pearson"]), one["note"].startswith("Not defined")) == (True, True)
    assert "does not vary" in results.correlation("documents", "I_pc")["note"][1:].str.cat()


@pytest.mark.slow
def test_content_under_a_second_name_counts_once(filled):
    before = Results(filled).correlation("I_pc", "F_pc")
    score_frame(filled, "twin", topic_frame(400, 4, signal=0.15, seed=1))
    results = Results(filled)
    assert results.corpora()["content_hash"].duplicated().sum() == 1
    pd.testing.assert_frame_equal(results.correlation("I_pc", "F_pc"), before)
    assert results.with_view(corpora=["twin"]).correlation("I_pc", "F_pc")["n"][0] == 4


@pytest.mark.slow
def test_each_pair_of_methods_is_correlated_once(results):
    for frame, pairs in ((results.correlations(), 6 * 2 * 3 + 12), (results.rank_agreement(), 64)):
        pooled = frame.query("scope == 'pooled'")
        assert (
            len(pooled.drop_duplicates(["x", "y", "x_method", "y_method"])) == len(pooled) == pairs
        )
    lars = results.with_view(instance_method="svm-active", feature_method="svm-lars")
    wanted = "x == 'I_pc' and x_method == 'svm-active' and y_method == 'svm-lars'"
    found = results.correlations().query(wanted)["pearson"]
    np.testing.assert_allclose(found, lars.correlation("I_pc", "F_pc")["pearson"])


def test_methods_are_compared_over_the_same_problems(results):
    pooled = results.method_correlations().query("scope == 'pooled'")
    assert pooled.groupby("comparison")["n"].agg(set).tolist() == [{7}, {3}]
    committee = "comparison == 1 and x_method == 'committee-active' and y_method == 'committee-ig'"
    same = results.with_view(corpora=["easy", "hard"]).correlation("I_pc", "F_pc")
    assert pooled.query(committee)["pearson"].item() == pytest.approx(same["pearson"][0])


def test_a_corpus_that_carries_a_pooled_correlation_is_named(results):
    problems, carried = results.problems().query("learnable"), 0
    for x in ("documents", "positives", "features", "chance", "support_vectors"):
        for y in ("documents", "I_pc", "n_f", "fisher_ratio"):
            pooled = results.correlation(x, y).iloc[0]
            without = {
                name: rest[x].corr(rest[y]) / pooled["pearson"]
                for name in problems["corpus"].unique()
                for rest in [problems[problems["corpus"] != name]]
            }
            weakest = min(without, key=without.get)
            if pooled["pearson_p"] < 0.03 and without[weakest] < 0.5:
                carried += 1
                assert (pooled["carried_by"], weakest in pooled["note"]) == (weakest, True)
            elif without[weakest] >= 0.5:
                assert pd.isna(pooled["carried_by"])
    assert carried


def test_counts_can_be_correlated_on_the_log_scale(results):
    counts = results.problems().query("learnable")[["support_vectors", "labels_needed"]]
    found = results.correlation("log_support_vectors", "log_labels_needed")["pearson"][0]
    assert found == pytest.approx(np.log(counts).corr().iloc[0, 1])
    assert found != pytest.approx(counts.corr().iloc[0, 1])


def test_confusions_name_other_classes_most_frequent_first(results):
    confusions = results.confusions("hard")
    assert (confusions["problem"] != confusions["confused_with"]).all()
    assert confusions.groupby("problem")["count"].is_monotonic_decreasing.all()
    np.testing.assert_allclose(confusions.groupby("problem")["share"].sum(), 1)
