"""Writes `written.tar.xz`: a data folder, a bundle and frames, as commit 5cdb376 makes them.

Run it in a checkout of that commit: PYTHONPATH=. TEXTGAUGE_REFERENCE=off python -P PATH/make.py
The texts are made up.
"""

import os
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
from registry.database import Registry

import textgauge
from registry.jobs import cancel_job, submit_job
from tests.synthetic import topic_frame

TARGET = Path(__file__).resolve().with_name("written.tar.xz")
BUNDLED = ["plain", "grouped", "own split", "stopped"]


def texts(name, seed, **columns):
    frame = topic_frame(90, 3, signal=0.4, length=12, vocabulary=120, seed=seed)
    frame.assign(**columns).to_csv(f"{name}.csv", index=False)
    return Path(f"{name}.csv")


with TemporaryDirectory() as folder:
    os.chdir(folder)
    os.environ["TEXTGAUGE_HOME"] = "home"
    few = {"methods": "committee-active", "splits": 2}
    textgauge.score(texts("plain", 0), methods="all", splits=2, language="Made up")
    textgauge.score(texts("grouped", 1, site=["a", "b"] * 45), by="site", **few)
    parts = texts("parts", 2, split=["train", "train", "test"] * 30)
    textgauge.score(parts, name="own split", protocol="bednar", methods="svm-random", splits=2)
    textgauge.score(texts("stopped", 3), stop_words=["zyxxyzsecretword"], **few)
    textgauge.write_bundle(BUNDLED, "bundle.zip", words=True)
    submit_job(Registry(), texts("waiting", 4), name="waiting", **few)
    submit_job(Registry(), texts("newer", 5), name="grouped", replace=True, **few)
    cancel_job(Registry(), submit_job(Registry(), texts("cancelled", 6), name="cancelled", **few))
    views = [textgauge.results(protocol=p) for p in textgauge.results().protocols()["protocol"]]
    for frame in ("curves", "problems"):
        pd.concat(getattr(view, frame)() for view in views).to_parquet(f"{frame}.parquet")
    with tarfile.open(TARGET, "w:xz") as archive:
        for name in ("home", "bundle.zip", "curves.parquet", "problems.parquet"):
            archive.add(name)
