"""Whether texts are in English, as far as the choice of an embedding model needs to know."""

from collections.abc import Sequence

import regex

# Common in English and rare in other languages, unlike "a", "in", "is", "to", "for" and "was".
_COMMON_WORDS = frozenset(
    """the and of that with this you it have has from they what how not but are be been were would
    which their there about your can when who she his or""".split()  # noqa: SIM905
)
_LEAST_SHARE = 0.01  # of all words. English prose has over ten times as much
_MOST_TEXTS, _MOST_CHARACTERS = 2000, 500
# In scripts without spaces, three characters count as a word.
_WORD = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]{1,3}|[\p{L}\p{M}]+")


def seems_english(texts: Sequence[str]) -> bool:
    """By the share of common English words, in texts from all over the corpus."""
    sample = texts[:: len(texts) // _MOST_TEXTS + 1]
    words = _WORD.findall(" ".join(text[:_MOST_CHARACTERS] for text in sample).lower())
    return sum(word in _COMMON_WORDS for word in words) > _LEAST_SHARE * len(words)
