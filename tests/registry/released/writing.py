"""What the `make_format_N.py` scripts share. It runs under old releases. The texts are made up."""

import os
import tarfile
from contextlib import chdir, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

import textgauge
from tests.synthetic import topic_frame

FEW = {"methods": "committee-active", "splits": 2}
BUNDLED = ["plain", "grouped", "own split", "stopped"]


def texts(name, seed, **columns):
    frame = topic_frame(90, 3, signal=0.4, length=12, vocabulary=120, seed=seed)
    frame.assign(**columns).to_csv(f"{name}.csv", index=False)
    return Path(f"{name}.csv")


@contextmanager
def writing(archive_name, frames, **of_plain):
    """Scores four corpora, lets the block add to the data folder, and packs it with the frames."""
    target = Path(__file__).resolve().with_name(archive_name)
    with TemporaryDirectory() as folder, chdir(folder):
        os.environ["TEXTGAUGE_HOME"] = "home"
        textgauge.score(texts("plain", 0), methods="all", splits=2, language="Made up", **of_plain)
        textgauge.score(texts("grouped", 1, site=["a", "b"] * 45), by="site", **FEW)
        parts = texts("parts", 2, split=["train", "train", "test"] * 30)
        textgauge.score(parts, name="own split", protocol="bednar", methods="svm-random", splits=2)
        textgauge.score(texts("stopped", 3), stop_words=["zyxxyzsecretword"], **FEW)
        yield
        textgauge.write_bundle(BUNDLED, "bundle.zip", words=True)
        views = [textgauge.results(protocol=p) for p in textgauge.results().protocols()["protocol"]]
        for frame in frames:
            found = [getattr(view, frame)() for view in views]
            pd.concat(each for each in found if len(each)).to_parquet(f"{frame}.parquet")
        with tarfile.open(target, "w:xz") as archive:
            for name in ("home", "bundle.zip", *(f"{frame}.parquet" for frame in frames)):
                archive.add(name)
