"""What `help` and an editor show of the public functions."""

import doctest
import inspect
import re

import pytest

import textgauge
from tests.synthetic import topic_frame

# An example may use what those before it made. The others stand between these two groups.
FIRST, LAST = ["score"], ["write_bundle", "import_bundle", "rename", "delete"]
FUNCTIONS = [name for name in textgauge.__all__ if inspect.isfunction(getattr(textgauge, name))]


@pytest.mark.parametrize("name", FUNCTIONS)
def test_each_parameter_is_named_and_described_and_so_is_the_result(name):
    function = getattr(textgauge, name)
    signature, docstring = inspect.signature(function), inspect.getdoc(function)
    assert all(p.kind != p.VAR_KEYWORD for p in signature.parameters.values())
    arguments = docstring.partition("\nArgs:\n")[2].partition("\n\n")[0]
    assert sorted(re.findall(r"(?m)^    (\w+): ", arguments)) == sorted(signature.parameters)
    assert ("\nReturns:\n" in docstring) == (signature.return_annotation not in (None, "None"))


@pytest.mark.slow
def test_every_example_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    topic_frame(150).to_csv("reviews.csv", index=False)
    for name in [
        *FIRST,
        *(name for name in FUNCTIONS if name not in FIRST + LAST),
        "Classifier",
        *LAST,
    ]:
        docstring = inspect.getdoc(getattr(textgauge, name))
        example = doctest.DocTestParser().get_doctest(docstring, dict(globals()), name, None, 0)
        outcome = doctest.DocTestRunner(verbose=False).run(example)
        assert outcome.attempted and not outcome.failed, name
