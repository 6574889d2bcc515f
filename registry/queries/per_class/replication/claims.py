"""What the papers claim, where, and how each claim is tried."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import nan
from typing import NamedTuple

from textgauge.registry.queries.arrays import Stored
from textgauge.registry.queries.per_class.correlations import Variable
from textgauge.registry.queries.per_class.published import BEDNAR, MADANI, published
from textgauge.registry.queries.per_class.replication import figures
from textgauge.registry.queries.per_class.replication.evidence import Measurement, paper_corpora
from textgauge.registry.queries.per_class.replication.rules import (
    CORRELATED,
    MOST,
    SAME_ORDER,
    WEAKLY_CORRELATED,
    Rule,
    above,
    at_least,
    effect,
    near,
)

_NEWS = ("20newsgroups", "reuters10")
_ACTIVE, _GAIN, _LARS, _FULL = "committee-active", "committee-ig", "svm-lars", "svm-full"


class Claim(NamedTuple):
    source: str
    text: str
    published: float  # NaN where the paper gives no figure
    measure: Callable[[Stored], Measurement]
    rule: Rule
    note: str = ""
    digits: int = 2
    paper: str = MADANI
    protocols: tuple[str, ...] = ("madani", "standard")


def claims() -> Iterator[Claim]:
    yield from _instances_and_features()
    yield from _difficulty()
    yield from _feedback()
    yield from _proxies()
    yield from _corpus_figures()
    for claim in _bednar():
        yield claim._replace(paper=BEDNAR, protocols=("bednar",))


def _r(
    x: tuple[str, str],
    y: tuple[str, str],
    corpora: Sequence[str] = (),
    kind: str = "pearson",
) -> Callable[[Stored], Measurement]:
    return partial(figures.correlated, Variable(*x), Variable(*y), corpora or paper_corpora(), kind)


def _instances_and_features() -> Iterator[Claim]:
    for x, y, instance, feature, methods, r in (
        ("I_pc", "F_pc", _ACTIVE, _GAIN, "committee, information gain", 0.81),
        ("n_i", "n_f", _ACTIVE, _GAIN, "committee, information gain", 0.613),
        ("C_i", "C_f", _ACTIVE, _GAIN, "committee, information gain", 0.682),
        ("I_pc", "F_pc", "svm-active", _LARS, "SVM, LARS", 0.95),
        ("I_pc", "F_pc", "svm-random", _LARS, "SVM with random selection, LARS", 0.88),
        ("I_pc", "F_pc", "committee-random", _GAIN, "committee with random selection", 0.79),
    ):
        text = f"{x} rises with {y}: r ({methods})"
        yield Claim("Section 5.1", text, r, _r((x, instance), (y, feature)), CORRELATED)


def _difficulty() -> Iterator[Claim]:
    yield Claim(
        "Section 5.2",
        "Information gain and LARS agree on F_pc: r",
        0.73,
        _r(("F_pc", _GAIN), ("F_pc", _LARS), _NEWS),
        CORRELATED,
    )
    yield Claim(
        "Section 4.2",
        "The committee and the SVM rank problems almost alike by I_pc: Spearman's r",
        nan,
        _r(("I_pc", _ACTIVE), ("I_pc", "svm-active"), _NEWS, "spearman"),
        SAME_ORDER,
    )
    for measure in ("I_pc", "F_pc"):
        text = f"The corpora come in the paper's order by {measure}: Spearman's r"
        order = partial(figures.order_of_corpora, measure)
        yield Claim("Table 3", text, nan, order, SAME_ORDER, "Stand-ins count as the originals.")
    for words, corpus, others in (
        ("TechTC-100 is the easiest corpus", "techtc100", paper_corpora()),
        ("Reuters is easier than 20 Newsgroups", "reuters10", _NEWS),
    ):
        easier = partial(figures.easier, corpus, others)
        yield Claim("Section 5.2", f"{words}: share of the six measures", 1, easier, MOST)
    text = "In Reuters, acq has a higher F_pc than wheat: difference"
    yield Claim("Section 5.2", text, nan, figures.acq_less_wheat, above(0))
    text = "I_pc tends to be higher than F_pc: share of corpora"
    higher = partial(figures.corpora_where, "I_pc", "F_pc")
    yield Claim("Section 5.2.1", text, 8 / 9, higher, at_least(0.75, 0.5))
    yield Claim(
        "Table 4",
        "Subsets of one corpus differ: highest C_f over lowest",
        1.38 / 0.65,
        figures.between_subsets,
        above(1),
        "The paper splits TDT3 by source; we split WebKB by university.",
    )
    yield Claim(
        "Table 4",
        "Kinds of class on one corpus differ: higher C_f over lower",
        2.78 / 1.34,
        figures.between_class_types,
        above(1),
        "The paper sets TDT3's subjects against its events; we use TREC's coarse and fine classes.",
    )


def _feedback() -> Iterator[Claim]:
    claim = partial(Claim, "Section 6.1")
    for averaging, speed_up in (
        ("ratio of the mean speeds", figures.speed_up_of_means),
        ("mean of each problem's ratio", figures.mean_of_speed_ups),
    ):
        yield claim(
            f"Feature feedback speeds up learning: {averaging}",
            0.57,
            partial(figures.pooled, "feedback_gain", speed_up),
            effect(0),
            "The paper does not say how it averages. Our learner is faster than the paper's "
            "without feedback, which leaves less to gain.",
        )
    gain = _r(("C_f", _GAIN), ("feedback_gain", "feedback"))
    yield claim("The gain from feedback falls as C_f rises: r", -0.65, gain, CORRELATED)
    yield claim(
        "Feedback always improves F1 at 12 labels: share of corpora",
        1,
        partial(figures.corpora_where, "f1_12_with", "f1_12_without"),
        MOST,
    )
    yield claim(
        "12 labels with feedback often beat 32 without: share of corpora",
        5 / 8,
        partial(figures.corpora_where, "f1_12_with", "f1_32_without"),
        at_least(0.5, 0.25),
        "The paper's text says significantly so in five of eight cases. In its Table 5 we count "
        "seven of nine that are higher.",
    )
    low = partial(figures.pooled, "C_f", figures.low_feature_complexity)
    yield claim("Many problems have a C_f under 2: share", nan, low, at_least(0.5, 0.25))


def _proxies() -> Iterator[Claim]:
    for proxy, words, measure, r in (
        ("support_vectors", "the number of support vectors", "C_i", 0.754),
        ("support_vectors", "the number of support vectors", "n_i", 0.92),
        ("log_support_vectors", "the log of the number of support vectors", "n_i", 0.89),
    ):
        measured = _r((proxy, _FULL), (measure, _ACTIVE), _NEWS)
        yield Claim("Section 7", f"{measure} rises with {words}: r", r, measured, CORRELATED)
    profile = "I_pc", _ACTIVE
    for text, r, proxy, other, rule in (
        ("I_pc rises with the outlier count", 0.61, "outlier_count", profile, CORRELATED),
        ("The Fisher ratio says little of I_pc", 0.2, "fisher_ratio", profile, WEAKLY_CORRELATED),
        ("The best F1 says little of F_pc", 0.4, "max_f1", ("F_pc", _GAIN), WEAKLY_CORRELATED),
    ):
        yield Claim("Section 7", f"{text}: r", r, _r((proxy, _FULL), other), rule)


def _corpus_figures() -> Iterator[Claim]:
    """For the corpora that are the paper's own: a stand-in's level says nothing of them."""
    compared = {
        "max_f1": ("best F1", 0.05),
        "I_pc": ("I_pc", 0.05),
        "n_i": ("n_i", 1),
        "F_pc": ("F_pc", 0.05),
        "n_f": ("n_f", 1),
        "f1_12_without": ("F1 at 12 labels without feedback", 0.05),
        "f1_32_without": ("F1 at 32 labels without feedback", 0.05),
        "f1_12_with": ("F1 at 12 labels with feedback", 0.05),
    }
    as_for_tdt3 = "f1_32_without", "f1_12_with"
    rows = published().dropna(subset="our_corpus").query("not stand_in and measure in @compared")
    for row in rows.to_dict("records"):
        words, tolerance = compared[row["measure"]]
        repeated = row["corpus"] == "20 Newsgroups" and row["measure"] in as_for_tdt3
        yield Claim(
            row["source"],
            f"{row['corpus']}: {words}",
            row["value"],
            partial(figures.corpus_mean, row["our_corpus"], row["measure"]),
            near(tolerance),
            "The paper prints the same figure for TDT3." if repeated else "",
        )


def _bednar() -> Iterator[Claim]:
    text = "SVM macro F1 with 100 actively chosen labels"
    yield Claim("Section 3", text, 0.46, partial(figures.at_100_labels, "f1"), near(0.05))
    text, matched = "Random labels that match those 100", "random_labels"
    yield Claim(
        "Section 3", text, 3400, partial(figures.at_100_labels, matched), effect(100), digits=0
    )
    for source, learner, words, rule in (
        ("Figure 1", "svm", "almost always beats random for the SVM", MOST),
        ("Figure 2", "tree", "beats random for the decision tree", at_least(0.75, 0.5)),
    ):
        for average in ("micro", "macro"):
            text = f"Active selection {words}: share of sizes ({average} F1)"
            yield Claim(source, text, nan, partial(figures.active_ahead, learner, average), rule)
    text = "The SVM gains more from active selection than the tree: share of sizes (macro F1)"
    yield Claim("Figure 2", text, nan, figures.svm_leads_more, at_least(0.75, 0.5))
