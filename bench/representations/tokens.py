"""A text to its terms, under each protocol's rules."""

import unicodedata
from collections.abc import Callable
from functools import cache
from itertools import pairwise

import regex

from textgauge.bench.protocols import TermRules

_UNSPACED = (
    r"[\p{L}&&[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}"
    r"\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}]]"
)
_PICTURE = r"\p{Extended_Pictographic}\p{Emoji_Modifier}?"
_UNICODE_TOKEN = regex.compile(
    rf"((?:{_UNSPACED}\p{{M}}*)+)"
    rf"|([[\p{{L}}\p{{M}}\p{{N}}]--{_UNSPACED}]+"
    rf"|{_PICTURE}(?:\u200d{_PICTURE})*|\p{{Regional_Indicator}}{{1,2}})",
    regex.V1,
)
_CHARACTER = regex.compile(r"\P{M}\p{M}*")
_ENGLISH_WORD = regex.compile(r"[a-z]{2,}")
_WITHOUT_OUTER_PUNCTUATION = regex.compile(r"[\p{L}\p{N}](?:.*[\p{L}\p{M}\p{N}])?")
_LETTER = regex.compile(r"\p{L}")

# A splitter gives the words in order, and any further terms that take no part in n-grams.
Splitter = Callable[[str], tuple[list[str], list[str]]]


def _split_unicode(text: str) -> tuple[list[str], list[str]]:
    if text.isascii() and text.isalnum():
        return [text.lower()], []
    words: list[str] = []
    pairs: list[str] = []
    # A variation selector only says how to draw an emoji.
    folded = unicodedata.normalize("NFC", text.casefold()).replace("\ufe0f", "")
    for unspaced, word in _UNICODE_TOKEN.findall(folded):
        if word:
            words.append(word)
        else:
            characters = _CHARACTER.findall(unspaced)
            words += characters
            pairs += map("".join, pairwise(characters))
    return words, pairs


def _split_english(text: str) -> tuple[list[str], list[str]]:
    return _ENGLISH_WORD.findall(unicodedata.normalize("NFC", text).lower()), []


def _split_at_whitespace(text: str) -> tuple[list[str], list[str]]:
    pieces = unicodedata.normalize("NFC", text).lower().split()
    cores = map(_WITHOUT_OUTER_PUNCTUATION.search, pieces)
    return [core[0] for core in cores if core and _LETTER.search(core[0])], []


_SPLITTERS: dict[str, Splitter] = {
    "unicode": _split_unicode,
    "english": _split_english,
    "whitespace": _split_at_whitespace,
}


def tokenizer(rules: TermRules) -> Callable[[str], list[str]]:
    """A function from a cleaned text to its terms. Stemmers are not to be shared by threads."""
    split, stop_words = _SPLITTERS[rules.tokens], _stop_words(rules)
    stem = None
    if rules.stem:
        import Stemmer

        stem = Stemmer.Stemmer(rules.stem, 0).stemWords

    def terms(text: str) -> list[str]:
        words, extras = split(text)
        if stop_words:
            words = [word for word in words if word not in stop_words]
            extras = [extra for extra in extras if extra not in stop_words]
        if stem:
            words = stem(words)
        for length in range(2, rules.ngrams + 1):
            extras += map(" ".join, zip(*(words[k:] for k in range(length)), strict=False))
        return words + extras

    return terms


@cache
def _stop_words(rules: TermRules) -> frozenset[str]:
    if rules.stop_words == "english":
        from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

        return frozenset(ENGLISH_STOP_WORDS)
    # An entry such as "don't" must stop the pieces that the splitter makes of it.
    split = _SPLITTERS[rules.tokens]
    return frozenset(rules.stop_words).union(*(split(entry)[0] for entry in rules.stop_words))
