"""A corpus's likely language and kind of task, by which to choose known corpora to compare it with.

Nothing is scored or filtered by these guesses.
"""

import re

from textgauge.bench.corpora.corpus import Corpus

# Those of the known corpora that chardet tells reliably. It takes Hausa for Indonesian, for one.
_LANGUAGES = {
    **{"ar": "Arabic", "de": "German", "en": "English", "es": "Spanish", "fr": "French"},
    **{"ja": "Japanese", "ko": "Korean", "ru": "Russian", "tr": "Turkish", "zh": "Chinese"},
}
# Words in the names of classes, for the catalog's kinds of task.
_CLASS_WORDS = {
    "sentiment": r"pos|neg|positive|negative|stars?",
    "emotion": r"anger|angry|joy|happy|happiness|sad|sadness|fear|disgust|surprise|love",
    "spam": r"spam|ham|phishing",
    "abuse": r"hate|hateful|offensive|offense|toxic|abuse|abusive|insult",
    "stance": r"favou?r|against|pro|con|agrees?|disagrees?|supports?|opposes?",
    "topic": r"sports?|politics|business|economy|science|tech(nology)?|health|entertainment|world",
}
_TEXTS_READ, _CHARACTERS_READ = 60, 100


def likely_language(corpus: Corpus) -> str | None:
    if not corpus.texts:
        return None
    import chardet

    texts = corpus.texts[:: max(1, len(corpus) // _TEXTS_READ)]
    sample = " ".join(text[:_CHARACTERS_READ] for text in texts).encode(errors="replace")
    return _LANGUAGES.get(chardet.detect(sample)["language"] or "")


def likely_task_kind(corpus: Corpus) -> str | None:
    """The kind whose words are in the names of the most classes, and of two fifths at least."""
    names = [re.findall(r"[a-z]+", label.casefold()) for label in corpus.classes]
    named = {
        kind: sum(any(re.fullmatch(pattern, word) for word in words) for words in names)
        for kind, pattern in _CLASS_WORDS.items()
    }
    kind = max(named, key=named.__getitem__)
    return kind if named[kind] >= max(1, 0.4 * len(names)) else None
