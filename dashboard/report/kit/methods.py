"""A paper's methods paragraph in LaTeX, written from the settings stored with the results."""

from importlib.metadata import version
from typing import TYPE_CHECKING

import pandas as pd

from textgauge.bench.methods import METHODS
from textgauge.bench.scores.learnable import MIN_F1, MIN_MARGIN
from textgauge.bench.study.problems import MIN_DISTINCT, PROVISIONAL_BELOW
from textgauge.bench.study.protocols import Protocol
from textgauge.bench.wording import listed
from textgauge.dashboard.report.captions import count_splits
from textgauge.dashboard.report.formats.tex_text import escape, escape_breakable
from textgauge.dashboard.report.kit.citations import corpus_entries

if TYPE_CHECKING:
    from textgauge.registry.queries import Results, View

_TOKENS = {
    "unicode": "case-folded runs of letters, marks and digits (characters and character pairs in "
    "scripts without spaces)",
    "english": "lower-case English words",
    "whitespace": "lower-case words, split at white space and without outer punctuation",
}
_LEARNERS = {
    "committee": "a committee of 16 perceptrons",
    "svm": "a linear SVM",
    "tree": r"a decision tree~\cite{bednaractive}",
}
_SELECTIONS = {
    "active": r"uncertainty sampling~\cite{lewis1994heterogeneous}",
    "random": "labels chosen at random",
}
_FEATURE_ORDERS = {
    "committee-ig": r"by information gain~\cite{yang1997feature}",
    "svm-lars": r"by their entry on the $L_1$ path of an SVM, after~\cite{keerthi2005generalized}",
}


def methods_paragraph(results: "Results", protocol: Protocol) -> str:
    """One sentence a line."""
    corpora = results.corpora()
    ran = set(results.methods())
    sentences = [
        _corpora(corpora, protocol),
        *_terms(protocol),
        *_problems(protocol, count_splits(results)),
        *_measures(results.view, ran),
        *_other_methods(results.view, ran),
    ]
    if results.problems()["approximate"].any():
        sentences.append(
            f"Above {protocol.exact_up_to:,} documents, learners that ask one at a time chose from "
            "a random sample of that size; after 1,024 labels, or once over 32 queries had caused "
            "no update, the committee turned to the whole pool, in batches of a sixth of its "
            "labels so far."
        )
    unit = "starts" if protocol.own_split else "splits"
    sentences.append(
        rf"Intervals are 95\% $t$ intervals over {unit}, by jackknife for derived scores, and "
        f"need at least 5 {unit}."
    )
    return "\n".join(sentences) + "\n"


def _corpora(corpora: pd.DataFrame, protocol: Protocol) -> str:
    cited = [
        rf"{escape_breakable(corpus['corpus'])}~\cite{{{','.join(corpus_entries(corpus))}}}"
        for _, corpus in corpora.iterrows()
    ]
    return (
        f"We measured the difficulty of {listed(cited)} with textgauge {version('textgauge')}, "
        rf"under its protocol {escape_breakable(protocol.name)} (seed {protocol.seed})."
    )


def _terms(protocol: Protocol) -> list[str]:
    terms = protocol.terms
    steps = [f"Terms were {_TOKENS[terms.tokens]}"]
    if terms.stop_words:
        english = terms.stop_words == "english"
        steps.append(f"less {'English' if english else len(terms.stop_words)} stop words")
    if terms.stem:
        steps.append(f"stemmed with the {escape(terms.stem.capitalize())} Snowball stemmer")
    if terms.ngrams > 1:
        steps.append(f"with $n$-grams of up to {terms.ngrams}")
    kept = f"Terms in at least {protocol.min_documents} documents"
    weights = r"(1 + \log \mathrm{tf})" + (r" \cdot \mathrm{idf}" if protocol.idf else "")
    return [
        *(["Markup and message headers, but for sender and subject, were removed."] * terms.clean),
        ", ".join(steps) + ".",
        f"{kept if protocol.min_documents > 1 else 'All terms'} were kept and weighted by "
        f"${weights}$, and documents scaled to unit length; a corpus that came as counts or "
        "weights kept its own terms.",
    ]


def _problems(protocol: Protocol, splits: str) -> list[str]:
    if protocol.own_split:
        design = (
            r"Following Bedn\'ar~\cite{bednaractive}, each class with a positive on both sides "
            "of the corpus's own split was learned against the rest, and curves were averaged "
            f"over random starts ({splits} per problem)."
        )
    else:
        design = (
            f"Each class with at least {MIN_DISTINCT} distinct positives and negatives was learned "
            "against the rest, and curves were averaged over stratified random 90/10 splits "
            f"({splits} per problem) that kept duplicates on one side."
        )
    return [
        design,
        f"Scores from under {PROVISIONAL_BELOW} distinct positives or negatives are provisional.",
        "Performance is MaxF1, the best F1 over thresholds on the held-out part.",
        r"A problem is learnable if a linear SVM~\cite{vapnik1995nature} ($C = 1$) on all the "
        f"training data has a MaxF1 above {MIN_F1:.2f} and beats chance by {MIN_MARGIN:.2f} and by "
        "4 standard errors of chance (3 if its MaxF1 is 1), counting at most ten splits; a "
        "corpus's scores are means over its learnable problems.",
    ]


def _learner_with_selection(method: str) -> str:
    return f"{_LEARNERS[METHODS[method].learner]} with {_SELECTIONS[METHODS[method].kind]}"


def _curve(method: str) -> str:
    if method not in _FEATURE_ORDERS:
        return _learner_with_selection(method)
    return f"{_LEARNERS[METHODS[method].learner]} on features ranked {_FEATURE_ORDERS[method]}"


def _measures(view: "View", ran: set[str]) -> list[str]:
    axes = [
        ("labels", view.instance_method, "$I_{pc}$", "$n_i$", "$C_i$"),
        ("features", view.feature_method, "$F_{pc}$", "$n_f$", "$C_f$"),
    ]
    sentences: list[str] = []
    for axis, method, profile, doublings, product in axes:
        if method is None or method not in ran:
            continue
        if sentences:
            sentences.append(
                f"{profile}, {doublings}, {product} and {axis} needed are the same for the curve "
                f"over {axis} of {_curve(method)}."
            )
            continue
        sentences += [
            r"After Madani, Raghavan and Jones~\cite{madani2009empirical}, let $r_t$ be the MaxF1 "
            f"at $2^t$ {axis} of {_curve(method)}, over that learner's MaxF1 on all the data, and "
            f"cut at 1{'; chance was first subtracted from both' if view.corrected else ''}.",
            f"{profile} is one minus the mean of $r_t$, {doublings} the first $t$ with "
            rf"$r_t \geq {view.threshold:g}$, {product} their product, and {axis} needed the same "
            "crossing as a count; where the curve was still rising, these are lower bounds.",
        ]
    return sentences


def _other_methods(view: "View", ran: set[str]) -> list[str]:
    described = {view.instance_method, view.feature_method, "svm-full", "feedback"}
    others = [_curve(method) for method in METHODS if method in ran - described]
    sentences = [f"Where stated, curves come from {'; '.join(others)}."] if others else []
    if "feedback" in ran:
        sentences.append(
            r"Feature feedback~\cite{raghavan2005interactive} was simulated: with each label an "
            "SVM asked about 10 features, an oracle accepted the 32 of highest information gain, "
            "and these were scaled by 10; the gain is the rise in mean F1 at 2 to 32 labels, over "
            "the full SVM's MaxF1."
        )
    return sentences
