"""How well several annotators agree, and whether one of them stands apart."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from textgauge.bench.corpora.tables.votes import Votes

_FEWEST_DOCUMENTS = 10  # by which an annotator is judged
_LEAST_EXCESS = 0.1  # of an annotator's share of disagreements over that of the others
_FALSE_ALARMS = 0.05  # the chance of naming anyone where all are alike


class Dissenter(NamedTuple):
    annotator: str
    disagrees: float  # with another annotator of the same document
    others_disagree: float  # with each other, on those documents


def krippendorff_alpha(documents: Sequence[Votes]) -> float | None:
    """For nominal data, where each set of labels is one value. None if all votes are the same."""
    totals: Counter[frozenset[str]] = Counter()
    observed = 0.0
    for votes in documents:
        if len(votes) > 1:
            totals.update(counts := _counts(votes))
            observed += _disagreeing_pairs(counts) / (len(votes) - 1)
    expected = _disagreeing_pairs(totals)
    return 1 - observed * (totals.total() - 1) / expected if expected else None


def find_dissenter(documents: Sequence[Votes]) -> Dissenter | None:
    """Whoever disagrees most, if that is beyond chance. Hard documents are held against nobody."""
    shares = defaultdict(list)
    for votes in documents:
        counts, others = _counts(votes), len(votes) - 1
        pairs = _disagreeing_pairs(counts)
        for vote in votes if others > 1 else ():
            if vote.annotator is not None:
                against = len(votes) - counts[frozenset(vote.labels)]
                among_others = (pairs - 2 * against) / (others * (others - 1))
                shares[vote.annotator].append((against / others, among_others))
    found = []
    for annotator, rows in sorted(shares.items()):
        own, usual = np.transpose(rows)
        error = np.sqrt((np.var(own - usual) + 1 / len(rows)) / len(rows))
        margin = NormalDist().inv_cdf(1 - _FALSE_ALARMS / len(shares)) * error
        if len(rows) >= _FEWEST_DOCUMENTS and np.mean(own - usual) >= max(margin, _LEAST_EXCESS):
            found.append(Dissenter(annotator, float(own.mean()), float(usual.mean())))
    return max(found, key=lambda each: each.disagrees - each.others_disagree, default=None)


def tally(votes: Votes) -> str:
    """Such as "agree: 4; neutral: 4"."""
    counts = Counter(", ".join(sorted(vote.labels)) or "no label" for vote in votes)
    ranked = sorted(counts.items(), key=lambda entry: (-entry[1], entry[0]))
    return "; ".join(f"{labels}: {count}" for labels, count in ranked)


def _counts(votes: Votes) -> Counter[frozenset[str]]:
    return Counter(frozenset(vote.labels) for vote in votes)


def _disagreeing_pairs(counts: Counter[frozenset[str]]) -> int:
    """In both orders."""
    return counts.total() ** 2 - sum(count**2 for count in counts.values())
