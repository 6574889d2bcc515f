"""The labels that several annotators gave one document, settled by majority."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Sequence
from typing import NamedTuple
from unicodedata import normalize

Labels = tuple[str, ...]
_LONGEST_ANSWER = 20


class Vote(NamedTuple):
    annotator: str | None  # None where the file does not say who gave it
    labels: Labels


Votes = Sequence[Vote]


def majority(ballots: Sequence[Labels]) -> Labels | None:
    """The commonest choice, or None in a tie. Where one may choose several, those of over half."""
    if any(len(ballot) > 1 for ballot in ballots):
        votes = Counter(label for ballot in ballots for label in set(ballot))
        if won := sorted(label for label, count in votes.items() if 2 * count > len(ballots)):
            return tuple(won)
    ranked = Counter(ballots).most_common(2)
    is_settled = len(ranked) == 1 or (ranked and ranked[0][1] > ranked[1][1])
    return ranked[0][0] if is_settled else None


def commonest(votes: Votes) -> str | Labels:
    """One of the choices made most often, as a cell."""
    ranked = Counter(vote.labels for vote in votes).most_common(1)
    return as_cell(ranked[0][0]) if ranked else ""


def as_cell(labels: Labels) -> str | Labels:
    return labels[0] if len(labels) == 1 else labels


def look_like_votes(lists: Iterable[Collection[Hashable]]) -> bool:
    """Annotators often agree, whereas a document seldom has one label twice."""
    agree = [len(set(items)) < len(items) for items in lists if len(items) > 1]
    return 4 * sum(agree) > len(agree)


def plain_answer(answer: object) -> str:
    """Prodigy's accept, reject or ignore, also if it has been retyped as "Reject."."""
    text = str(answer).strip()
    if len(text) > _LONGEST_ANSWER:  # prose that answers a question, and is slow to normalise
        return ""
    return normalize("NFKC", text).casefold().strip(" \t.")
