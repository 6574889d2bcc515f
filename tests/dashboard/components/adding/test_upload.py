import tempfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as some

from textgauge.bench.errors import TextgaugeError
from textgauge.dashboard.components.adding.upload import Upload


def test_folders_keep_their_shape_and_leave_nothing_behind():
    with Upload([("mail/spam/1.txt", b"a"), ("mail/ham/1.txt", b"b")]).on_disk() as paths:
        assert [path.name for path in paths] == ["mail"]
        assert (paths[0] / "ham/1.txt").read_bytes() == b"b"
    assert not paths[0].parent.parent.exists()


def test_a_name_cannot_point_at_a_file_on_the_server(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    kept = tmp_path / "kept.csv"
    kept.write_bytes(b"the owner's")
    for name in (str(kept), "../../kept.csv", "..\\..\\kept.csv"):
        with Upload([(name, b"the visitor's")]).on_disk() as paths:
            assert [f.read_bytes() for f in paths[0].parent.rglob("*.csv")] == [b"the visitor's"]
    assert list(tmp_path.iterdir()) == [kept]
    assert kept.read_bytes() == b"the owner's"


@settings(max_examples=150, deadline=None, derandomize=True)
@given(some.lists(some.sampled_from([".", "/", "\\", "a", "~", "\0", "é", "x" * 300]), max_size=8))
def test_any_name_is_saved_inside_or_refused_in_words(pieces):
    try:
        with Upload([("".join(pieces), b"data")]).on_disk() as paths:
            saved = [path.read_bytes() for path in paths[0].parent.rglob("*") if path.is_file()]
            assert saved == [b"data"]
    except TextgaugeError as error:
        assert "name" in str(error)


def test_two_files_of_one_name_do_not_overwrite_each_other():
    upload = Upload([("data.csv", b"train"), ("data.csv", b"test")])
    with pytest.raises(TextgaugeError, match=r"Two files are named data\.csv"), upload.on_disk():
        pass


def test_errors_name_the_file_as_the_visitor_knows_it():
    with (
        pytest.raises(TextgaugeError, match=r"^a\.csv is empty\.$"),
        Upload([("a.csv", b"")]).on_disk() as paths,
    ):
        raise TextgaugeError(f"{paths[0]} is empty.")
