"""A paper's methods paragraph in LaTeX, written from the settings stored with the results."""

from importlib.metadata import version

import pandas as pd

from textgauge.bench.protocols import Protocol
from textgauge.bench.wording import counted
from textgauge.registry.queries import Results
from textgauge.reports.formats.tex_text import escape, escape_breakable
from textgauge.reports.kit.citations import corpus_entries
from textgauge.reports.kit.class_methods import class_sentences
from textgauge.reports.kit.task_methods import task_sentences

_TOKENS = {
    "unicode": "case-folded runs of letters, marks and digits (characters and character pairs in "
    "scripts without spaces)",
    "english": "lower-case English words",
    "whitespace": "lower-case words, split at white space and without outer punctuation",
}


def methods_paragraph(results: Results, protocol: Protocol, frames: list[pd.DataFrame]) -> str:
    """One sentence a line. It describes only what is behind the frames that the kit shows."""
    parts = [
        [_corpora(results.corpora(), protocol), *_terms(protocol)],
        task_sentences(results, frames),
        class_sentences(results, protocol, frames),
    ]
    return "\n\n".join("\n".join(sentences) for sentences in parts if sentences) + "\n"


def _corpora(corpora: pd.DataFrame, protocol: Protocol) -> str:
    cited = [
        rf"{escape_breakable(corpus['title'])}~\cite{{{','.join(corpus_entries(corpus))}}}"
        for _, corpus in corpora.iterrows()
    ]
    return (
        f"We measured the difficulty of {counted(len(cited), 'corpus', 'corpora')} with textgauge "
        f"{version('textgauge')}, under its protocol {escape_breakable(protocol.name)} "
        f"(seed {protocol.seed}): {'; '.join(cited)}."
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
