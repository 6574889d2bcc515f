"""The `textgauge score` command that is stored with results, to reproduce them."""

import shlex
from collections.abc import Iterable, Sequence
from pathlib import Path

from textgauge.bench.corpora.options import ReadOptions, reading_flags
from textgauge.bench.methods import choose_methods
from textgauge.bench.study.protocols import PROTOCOLS, STANDARD, Protocol

_NO_OPTIONS = ReadOptions()


def score_command(
    sources: Sequence[str | Path],
    *,
    name: str | None = None,
    options: ReadOptions = _NO_OPTIONS,
    protocol: Protocol = STANDARD,
    methods: str | Iterable[str] | None = None,
    splits: int | None = None,
    stop_list: str | None = None,
) -> str:
    """Defaults are left out. `stop_list` is the file of the user's own stop words, if any."""
    base, terms = PROTOCOLS[protocol.base], protocol.terms
    chosen = choose_methods(protocol, methods)
    stop_words = terms.stop_words or "none"
    flags = [
        ("--name", name, name is not None),
        ("--protocol", protocol.base, base != STANDARD),
        ("--ngrams", terms.ngrams, terms.ngrams != base.terms.ngrams),
        ("--stem", terms.stem or "none", terms.stem != base.terms.stem),
        (
            "--stop-words",
            stop_words if isinstance(stop_words, str) else stop_list or "stop-words.txt",
            terms.stop_words != base.terms.stop_words,
        ),
        ("--seed", protocol.seed, protocol.seed != base.seed),
        ("--methods", ",".join(chosen), chosen != choose_methods(protocol)),
        ("--splits", splits, splits not in (None, protocol.default_splits)),
    ]
    words = ["textgauge", "score", *map(str, sources), *reading_flags(options)]
    words += [word for flag, value, given in flags if given for word in (flag, str(value))]
    return shlex.join(words if terms.clean else [*words, "--no-clean"])
