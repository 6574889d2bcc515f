"""Protocols: frozen, named sets of settings. Results compare only within one protocol."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from typing import Any, Literal

from textgauge.bench.errors import TextgaugeError

MAX_NGRAMS = 3
MAX_SPLITS = 1000

# Raise this when cleaning or a tokeniser gives other terms for some text. Every protocol then gets
# a new key, so old and new runs never mix. A migration must add "+terms-N" to the stored names.
TERMS_VERSION = 1

# Settings that are always part of a key. Any other is part of it only away from its default, so a
# new setting whose default is the old behaviour leaves every stored key as it is.
_ALWAYS_IN_KEY = {
    *("base", "terms", "min_documents", "idf", "own_split", "seed", "exact_up_to"),
    *("tokens", "ngrams", "stem", "stop_words", "clean"),
}


@dataclass(frozen=True)
class TermRules:
    """How a text becomes terms."""

    tokens: Literal["unicode", "english", "whitespace"] = "unicode"
    ngrams: int = 1
    stem: str | None = None  # a Snowball language
    stop_words: Literal["english"] | tuple[str, ...] = ()
    clean: bool = True


@dataclass(frozen=True)
class Protocol:
    base: str
    terms: TermRules = TermRules()
    min_documents: int = 2  # a term in fewer documents is left out
    idf: bool = True
    own_split: bool = False  # the corpus's train and test parts, with labels chosen in batches
    seed: int = 0
    exact_up_to: int = 32_768  # with more documents, the committee may ask in batches
    svm_c: float = 1.0
    terms_version: int = 1

    @property
    def settings(self) -> dict[str, Any]:
        return _settings(self) | {"terms": _settings(self.terms)}

    @classmethod
    def from_settings(cls, settings: dict[str, Any]) -> "Protocol":
        terms = dict(settings["terms"])
        if not isinstance(terms["stop_words"], str):
            terms["stop_words"] = tuple(terms["stop_words"])
        return cls(**{**settings, "terms": TermRules(**terms)})

    @property
    def key(self) -> str:
        return _digest(self.settings)

    @property
    def name(self) -> str:
        """The base's name and each departure from it, such as `standard+ngrams-2`."""
        terms, base = self.terms, PROTOCOLS[self.base]
        words = terms.stop_words or "none"
        stop_list = words if isinstance(words, str) else _digest(words)[:6]
        departures = {
            f"c-{self.svm_c:g}": self.svm_c != base.svm_c,
            f"terms-{self.terms_version}": self.terms_version != base.terms_version,
            f"ngrams-{terms.ngrams}": terms.ngrams != base.terms.ngrams,
            f"stem-{terms.stem or 'none'}": terms.stem != base.terms.stem,
            f"stop-{stop_list}": terms.stop_words != base.terms.stop_words,
            "no-clean": terms.clean != base.terms.clean,
            f"seed-{self.seed}": self.seed != base.seed,
            f"exact-{self.exact_up_to}": self.exact_up_to != base.exact_up_to,
        }
        return "+".join([self.base, *(word for word, differs in departures.items() if differs)])

    @property
    def default_splits(self) -> int:
        """Random splits, or random starts on the corpus's own split."""
        return 5 if self.own_split else 10


_NAMED = (
    Protocol("standard"),
    Protocol(
        "madani",
        TermRules("english", stem="english", stop_words="english"),
        min_documents=5,
        idf=False,
    ),
    # He gives no C. This one is chosen on the training part alone: see docs/method.md.
    Protocol("bednar", TermRules("whitespace"), min_documents=1, own_split=True, svm_c=10.0),
)
PROTOCOLS = {named.base: replace(named, terms_version=TERMS_VERSION) for named in _NAMED}
STANDARD = PROTOCOLS["standard"]


def derive_protocol(
    base: str = "standard",
    *,
    ngrams: int | None = None,
    stem: str | None = None,
    stop_words: str | Iterable[str] | None = None,
    clean: bool = True,
    seed: int = 0,
) -> Protocol:
    """A named protocol with options applied. `stem` and `stop_words` also take "none"."""
    if base not in PROTOCOLS:
        raise TextgaugeError(f"There is no protocol {base!r}. Use one of: {', '.join(PROTOCOLS)}.")
    if seed < 0:
        raise TextgaugeError(f"The seed {seed} is negative. Use 0 or more.")
    terms = replace(PROTOCOLS[base].terms, clean=clean)
    if ngrams is not None:
        if not 1 <= ngrams <= MAX_NGRAMS:
            raise TextgaugeError(f"N-grams of {ngrams} are not offered. Use 1 to {MAX_NGRAMS}.")
        terms = replace(terms, ngrams=ngrams)
    if stem is not None:
        terms = replace(terms, stem=_stemming_language(stem.lower()))
    if stop_words is not None:
        terms = replace(terms, stop_words=_stop_list(stop_words))
    return replace(PROTOCOLS[base], terms=terms, seed=seed)


def _stemming_language(language: str) -> str | None:
    import Stemmer

    if language == "none":
        return None
    if language not in Stemmer.algorithms():
        known = ", ".join(Stemmer.algorithms())
        raise TextgaugeError(f"There is no stemmer for {language!r}. Use one of: {known}.")
    return language


def _stop_list(words: str | Iterable[str]) -> Literal["english"] | tuple[str, ...]:
    if not isinstance(words, str):
        return tuple(sorted({word.strip().casefold() for word in words} - {""}))
    if words == "english":
        return "english"
    if words == "none":
        return ()
    raise TextgaugeError(f"There is no stop list {words!r}. Use english, none, or your own words.")


def _settings(rules: Protocol | TermRules) -> dict[str, Any]:
    defaults = {field.name: field.default for field in fields(rules)}
    return {
        name: value
        for name, value in vars(rules).items()
        if name in _ALWAYS_IN_KEY or value != defaults[name]
    }


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]
