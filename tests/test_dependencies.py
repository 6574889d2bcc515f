"""What pyproject.toml asks for, and where."""

import tomllib

import pytest
from packaging.requirements import Requirement

from run import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
NEEDED = {each.name: each for each in map(Requirement, PROJECT["dependencies"])}


@pytest.mark.parametrize(
    ("name", "release"),
    [
        ("tokenizers", "0.22.1"),  # these two are what transformers 4.57 accepts
        ("huggingface-hub", "0.36.0"),
        ("tokenizers", "0.23.1"),  # and these, transformers 5
        ("huggingface-hub", "2.4.0"),
        ("pandas", "2.3.3"),
    ],
)
def test_it_accepts_what_the_fields_libraries_need(name, release):
    assert release in NEEDED[name].specifier


def test_the_pinned_releases_lie_within_the_bounds():
    lines = (ROOT / "constraints.txt").read_text("utf-8").splitlines()
    pins = dict(line.split(" ;")[0].split("==") for line in lines if not line.startswith("#"))
    assert [name for name, each in NEEDED.items() if pins[name] not in each.specifier] == []


@pytest.mark.parametrize(
    ("system", "machine", "python", "has_wheel"),
    [
        ("linux", "x86_64", "3.11", True),
        ("linux", "aarch64", "3.14", True),
        ("darwin", "arm64", "3.14", True),
        ("darwin", "x86_64", "3.13", True),
        ("win32", "AMD64", "3.12", True),
        ("darwin", "x86_64", "3.14", False),
        ("linux", "ppc64le", "3.12", False),
        ("linux", "x86_64", "3.15", False),
        ("freebsd14", "amd64", "3.11", False),
    ],
)
def test_onnxruntime_is_asked_for_only_where_it_has_wheels(system, machine, python, has_wheel):
    place = {"sys_platform": system, "platform_machine": machine, "python_version": python}
    assert NEEDED["onnxruntime"].marker.evaluate(place) == has_wheel
