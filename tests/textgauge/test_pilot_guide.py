"""The commands of docs/pilot.md, in their order, on a made-up pilot with wrong labels."""

import re
import shlex
import zipfile
from pathlib import Path

import pandas as pd
import pytest

from tests.checking import flipped
from tests.command_reference import PAGE
from tests.synthetic import topic_frame
from tests.typesetting import compile_tables
from textgauge.registry.bundles.reference import PACK

pytestmark = pytest.mark.slow


def test_the_guide_leads_from_a_file_to_a_table(command, tmp_path, monkeypatch):
    monkeypatch.setenv("TEXTGAUGE_REFERENCE", str(PACK))
    monkeypatch.chdir(tmp_path)
    true = topic_frame(400, signal=0.2)
    pilot, wrong = flipped(true, 40)
    pilot.to_csv("pilot.csv", index=False)
    guide = PAGE.with_name("pilot.md").read_text(encoding="utf-8")
    printed = {}
    for line in re.findall(r"(?m)^textgauge (.*)", guide):
        ran = command(*(words := shlex.split(line)))
        assert ran.status == 0, (line, ran.err)
        printed[words[0]] = ran.out
        if words[0] == "check":
            suspects = pd.read_excel("suspects.xlsx", engine="openpyxl")["row"]
            assert len(wrong & set(suspects)) > len(wrong) / 2
            pilot.loc[suspects - 1, "label"] = true["label"]
            pilot.to_csv("cleaned.csv", index=False)
    assert "of 70 corpora" in " ".join(printed["score"].split())
    assert "2,000 labels" in printed["plan"]
    assert "is better than" in printed["compare"]
    table = compile_tables(tmp_path, [Path("table.tex").read_bytes()])
    assert "cleaned" in table and "SST-2" in table
    assert Path("curves.pdf").read_bytes().startswith(b"%PDF")
    assert "methods.tex" in " ".join(zipfile.ZipFile("kit.zip").namelist())
