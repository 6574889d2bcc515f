"""The sample corpus: real text that is already on the machine, in SciPy's docstrings."""

import re
from collections.abc import Iterator
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

import pandas as pd

SAMPLE_NAME = "scipy_docstrings"
SUBPACKAGES = ("interpolate", "ndimage", "optimize", "signal", "sparse", "spatial", "stats")
_MIN_WORDS = 15

# A pattern finds these far sooner than a parser, and imports none of SciPy's modules.
_DOCSTRING = re.compile(r':\n\s+r?"""(.*?)"""', re.DOTALL)
# What follows these headings is code and cross-references, which spell out the subpackage.
_END_OF_PROSE = re.compile(r"^\s*(?:See Also|References|Examples)\n\s*---", re.MULTILINE)
_GIVEAWAY = re.compile(rf"(?<![a-z])(?:scipy|{'|'.join(SUBPACKAGES)})(?![a-z])", re.IGNORECASE)


def sample_frame() -> pd.DataFrame:
    """Docstrings of the installed SciPy as `text`, with their subpackage as `label`."""
    rows = [(text, name) for name in SUBPACKAGES for text in _docstrings(name)]
    return pd.DataFrame(rows, columns=["text", "label"]).drop_duplicates("text", ignore_index=True)


def sample_details() -> dict[str, str]:
    """What to store with the sample about where it comes from."""
    return {
        "title": "SciPy docstrings (sample)",
        "language": "English",
        "domain": "technical",
        "makers": "The SciPy developers; the label is the subpackage",
        "terms": "BSD 3-Clause",
        "source": f"SciPy {version('scipy')}, as installed",
        "preparation": "Docstrings up to their references and examples, without subpackage names.",
    }


def _docstrings(subpackage: str) -> Iterator[str]:
    folder = Path(str(files("scipy"))) / subpackage
    for path in sorted(folder.rglob("*.py")):
        if "tests" in path.relative_to(folder).parts:
            continue
        for docstring in _DOCSTRING.findall(path.read_text(encoding="utf-8")):
            prose = _GIVEAWAY.sub("", _END_OF_PROSE.split(docstring)[0])
            words = [word for word in prose.split() if word.strip("-")]
            if len(words) >= _MIN_WORDS:
                yield " ".join(words)
