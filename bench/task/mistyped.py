"""Labels that are probably slips of the keyboard, and what each of them means.

A label is taken for a slip if it is much rarer than one other label, and differs from that only
in case and spacing, or by one letter. Numbers, symbols and short words tell real classes apart,
as in "class1" and "class2", "A+" and "A-", or "type I" and "type II". So do the texts: documents
that are more like each other than like those of the frequent label stay a class of their own.
"""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import takewhile
from typing import NamedTuple

import numpy as np
import regex

from textgauge.bench.corpora.corpus import Corpus
from textgauge.bench.protocols import STANDARD, TermRules
from textgauge.bench.representations.near_copies import copy_groups
from textgauge.bench.representations.terms import count_terms
from textgauge.bench.representations.words import weigh_words

_TIMES_RARER = 3
_MOST_SLIPS, _MOST_SLIPS_SHARE = 10, 0.02  # of one misspelling: whichever allows more
_LONGEST_LABEL = 100  # characters
_TEXTS_COMPARED, _SHUFFLES = 300, 200
# Words, also in camelCase, numbers with their sign and decimals, and symbols that carry meaning.
_PIECE = regex.compile(
    r"\p{Lu}?[\p{Ll}\p{Lo}\p{Lm}\p{M}]+|\p{Lu}+(?!\p{Ll})|\d+(?:[.,-]\d+)*"
    r"|(?<!\w)-(?! )|-(?![\w ])|[^\s_.,;'\"-]"
)
_NUMERAL = regex.compile(r"[ivx]+")
Words = tuple[str, ...]


class _Found(NamedTuple):
    rules: TermRules
    meanings: dict[str, str]


def mistyped_labels(corpus: Corpus, rules: TermRules = TermRules()) -> dict[str, str]:
    """Each label that is probably mistyped, with the label that it means: {"helth": "health"}."""
    kept = corpus.derived.get(_Found)
    if kept is None or kept.rules != rules:
        kept = corpus.derived[_Found] = _Found(rules, _meanings(corpus, rules))
    return kept.meanings


def _meanings(corpus: Corpus, rules: TermRules) -> dict[str, str]:
    candidates = list(_similar_names(corpus.classes, len(corpus)))
    if not candidates:
        return {}
    rows = defaultdict(list)
    for row, labels in enumerate(corpus.labels):
        for label in labels:
            rows[label].append(row)
    meanings = {}
    for rare, frequent, is_misspelt in candidates:
        groups = corpus.groups
        if groups and {groups[k] for k in rows[rare]} - {groups[k] for k in rows[frequent]}:
            continue
        if not (is_misspelt and _stand_apart(corpus, rules, rows[rare], rows[frequent])):
            meanings[rare] = frequent
    return {rare: meant for rare, meant in meanings.items() if meant not in meanings}


def _similar_names(sizes: Mapping[str, int], documents: int) -> Iterator[tuple[str, str, bool]]:
    """A rare label, the frequent one that it resembles, and whether their letters differ."""
    words = {label: _words(label) for label in sizes if 1 < len(label) <= _LONGEST_LABEL}
    usual: dict[str, str] = {}  # the most frequent way to write each run of letters
    for label in sorted(words, key=lambda label: -sizes[label]):
        usual.setdefault(_letters(words[label]), label)
    near = defaultdict(list)
    for letters, label in usual.items():
        if sizes[label] >= _TIMES_RARER:
            for shortened in _less_one_letter(letters):
                near[shortened].append(label)
    most_slips = max(_MOST_SLIPS, _MOST_SLIPS_SHARE * documents)
    for label, own in words.items():
        letters, least = _letters(own), _TIMES_RARER * sizes[label]
        if letters and sizes[usual[letters]] >= least:
            yield label, usual[letters], False
        elif sizes[label] <= most_slips:
            others = {other for key in _less_one_letter(letters) for other in near.get(key, ())}
            meant = [o for o in others if sizes[o] >= least and _is_slip(own, words[o])]
            if len(meant) == 1:
                yield label, meant[0], True


def _words(label: str) -> Words:
    return tuple(piece.casefold() for piece in _PIECE.findall(unicodedata.normalize("NFC", label)))


def _letters(words: Words) -> str:
    """Without case and spacing. Numbers keep their bounds, since "1 12" is not "11 2"."""
    return "".join(f"{word} " if word[0].isdigit() else word for word in words)


def _less_one_letter(letters: str) -> set[str]:
    """Two names that are one slip apart have one of these in common."""
    return {
        letters,
        *(letters[:k] + letters[k + 1 :] for k, c in enumerate(letters) if c.isalpha()),
    }


def _is_slip(typed_words: Words, meant_words: Words) -> bool:
    """Whether one word has a letter more, less, changed or out of order.

    The shorter the word, the likelier that the result is another word, as "Iraq" is for "Iran".
    The same goes for the first letter, as in "typical" and "atypical".
    """
    differing = [pair for pair in zip(typed_words, meant_words, strict=False) if pair[0] != pair[1]]
    if len(typed_words) != len(meant_words) or len(differing) != 1:
        return False
    [(typed, meant)] = differing
    is_ideographic = unicodedata.east_asian_width(meant[0]) == "W"
    if not (typed + meant).isalpha() or _NUMERAL.fullmatch(meant) or is_ideographic:
        return False
    same = sum(takewhile(bool, map(str.__eq__, typed, meant)))  # letters at the start
    rest, meant_rest = typed[same:], meant[same:]
    is_swapped = rest == meant_rest[1::-1] + meant_rest[2:]
    is_doubled = same > 0 and rest == meant[same - 1 :]
    if is_swapped or is_doubled:
        return len(meant) >= 3
    if rest == meant_rest[1:]:  # left out
        return len(meant) >= (4 if same else 6)
    if rest[1:] == meant_rest:  # added
        return same > 0 and len(meant) >= 4
    return rest[1:] == meant_rest[1:] and same > 0 and len(meant) >= 5


def _stand_apart(corpus: Corpus, rules: TermRules, rare: list[int], frequent: list[int]) -> bool:
    """Whether the rare label's texts are more alike than nearly any as many of both labels."""
    keys = copy_groups(corpus, rules)
    own, others = (
        np.array(rows)[np.unique(keys[rows], return_index=True)[1][:_TEXTS_COMPARED]]
        for rows in (rare, frequent)
    )
    if len(own) < 2:
        return False
    vectors = weigh_words(
        count_terms(corpus, rules), np.concatenate([own, others]), STANDARD
    ).matrix
    cosines = (vectors @ vectors.T).toarray()
    np.fill_diagonal(cosines, 0)
    # Without this, long texts would seem alike just because they are like every text.
    cosines -= cosines.mean(axis=0) + cosines.mean(axis=1, keepdims=True)
    np.fill_diagonal(cosines, 0)
    chosen = np.tile(np.arange(len(cosines)) < len(own), (_SHUFFLES + 1, 1))
    chosen[1:] = np.random.default_rng(0).permuted(chosen[1:], axis=1)
    likeness = ((chosen @ cosines) * chosen).sum(axis=1)
    return bool(np.mean(likeness[1:] >= likeness[0]) <= 0.01)
