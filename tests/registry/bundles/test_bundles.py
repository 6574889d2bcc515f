import io
import json
import random
import shlex
import zipfile

import pytest

from tests.kept import copy_of
from tests.registry.stored import (
    SECRET,
    files_holding,
    interrupt,
    numbers,
    query,
    score,
    secret_frame,
    studies,
)
from tests.scoring import score_with
from textgauge.bench.corpora.reading import read_corpus
from textgauge.bench.errors import TextgaugeError
from textgauge.registry.bundles import archive
from textgauge.registry.bundles.archive import read_archive
from textgauge.registry.bundles.sharing import _without_folders
from textgauge.registry.bundles.transfer import (
    bundle_what_is_complete,
    import_bundle,
    partly_scored,
    write_bundle,
)
from textgauge.registry.db.database import Registry


@pytest.fixture
def sender(tmp_path):
    return Registry(tmp_path / "sender")


@pytest.fixture
def bundle(sender, tmp_path):
    """Bundles the sender's corpora."""

    def write(*names, **options):
        write_bundle(sender, names or ["a"], tmp_path / "bundle.zip", **options)
        return tmp_path / "bundle.zip"

    return write


def everything_in(path):
    return repr(
        [
            (study, batch.provenance, study.problems.to_pylist(), batch.tables["runs"].to_pylist())
            for study, batch in read_archive(path)
        ]
    )


def rewritten(path, change):
    """A sound zip whose members, by name, `change` has edited."""
    with zipfile.ZipFile(path) as old:
        members = {name: old.read(name) for name in old.namelist()}
    manifest = json.loads(members["manifest.json"])
    change(manifest, members)
    with zipfile.ZipFile(copy := io.BytesIO(), "w") as new:
        for name, content in (members | {"manifest.json": json.dumps(manifest)}).items():
            new.writestr(name, content)
    return copy


def test_results_arrive_unchanged_and_importing_twice_changes_nothing(sender, bundle):
    score(sender, methods="default")
    receiver, path = Registry(), bundle(words=True)
    assert import_bundle(receiver, path) == ["a"]
    assert numbers(receiver) == numbers(sender)
    assert studies(receiver)["a"]["origin"] == "imported"
    for registry in (receiver, sender):
        before = registry.path.read_bytes(), registry.revision()
        assert import_bundle(registry, path) == []
        assert (registry.path.read_bytes(), registry.revision()) == before


@pytest.mark.slow
@pytest.mark.parametrize(("words", "allowed"), [(False, True), (True, False), (True, True)])
def test_words_travel_only_if_asked_for_and_allowed(sender, bundle, tmp_path, words, allowed):
    secret_frame().to_csv(source := tmp_path / "private.csv", index=False)
    options = {"details": {"publish_words": allowed}, "command": f"textgauge score {source}"}
    score_with(sender, read_corpus(source), name="a", splits=1, **options)
    assert f"{SECRET} " in studies(sender)["a"]["audit"]
    held = everything_in(bundle(words=words))
    assert (SECRET in held) == (words and allowed)
    assert f"{SECRET} " not in held and str(tmp_path) not in held
    assert "textgauge score private.csv" in held


@pytest.mark.parametrize(
    ("command", "shared"),
    [
        ("score /home/me/a.csv ../b/c.csv --name x/y", "score a.csv c.csv --name x/y"),
        ("score '/home/my files/a b.csv' --by=/tmp/s", "score 'a b.csv' --by=s"),
        (r"score 'C:\Users\me\a.csv' ~/data/news", "score 'a.csv' news"),
        ("score /home/me/news/ --label-separator /", "score news/ --label-separator /"),
        ("score '/home/o'\"'\"'neil/secret/a.csv'", "score a.csv"),
    ],
)
def test_commands_lose_their_folders(command, shared):
    assert shlex.split(_without_folders(command)) == shlex.split(shared)


@pytest.mark.slow
def test_a_later_bundle_adds_its_splits_and_words(sender, bundle):
    score(sender, methods="feedback", splits=1)
    import_bundle(Registry(), bundle(), name="theirs")
    score(sender, methods="feedback", splits=2)
    assert import_bundle(Registry(), bundle(words=True)) == ["theirs"]
    assert numbers(Registry(), "theirs") == numbers(sender)
    words = "SELECT top_words FROM problems ORDER BY name"
    assert query(Registry(), words) == query(sender, words)


@pytest.mark.slow
def test_a_name_in_use_refuses_the_whole_bundle(sender, bundle):
    score(sender, "free", seed=2)
    score(sender)
    score(Registry(), seed=1)
    with pytest.raises(TextgaugeError, match=r"'a' is in use.*name="):
        import_bundle(Registry(), bundle("free", "a"))
    assert list(studies(Registry())) == ["a"]
    assert import_bundle(Registry(), bundle(), name="b") == ["b"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("mine", "imported"), [(["a"], ["theirs", "b"]), (["a", "b"], ["a (theirs)", "b (theirs)"])]
)
def test_the_advice_on_names_in_use_works_for_several_corpora(sender, bundle, mine, imported):
    score(sender)
    score(sender, "b", seed=1)
    for name in mine:
        score(Registry(), name, seed=2)
    with pytest.raises(TextgaugeError, match="name="):
        import_bundle(Registry(), bundle("a", "b"))
    assert import_bundle(Registry(), bundle("a", "b"), name="theirs") == imported


@pytest.mark.slow
def test_stop_words_travel_only_with_words_and_the_protocol_stays_the_same(sender, bundle):
    score(sender, stop_words=[SECRET, "other"])
    path, receiver = bundle(), Registry()
    assert SECRET not in everything_in(path)
    import_bundle(receiver, path)
    identity = "SELECT key, name FROM protocols"
    assert query(receiver, identity) == query(sender, identity)
    assert files_holding(receiver, SECRET) == []
    assert SECRET in everything_in(bundle(words=True))
    score(receiver, "mine", seed=1, stop_words=["other", SECRET])
    assert query(receiver, "FROM protocols") == query(sender, "FROM protocols")


@pytest.mark.slow
def test_the_complete_studies_can_be_bundled_without_the_partly_scored(sender):
    score(sender)
    for name, options in (("a", {"protocol": "madani"}), ("b", {"seed": 1})):
        with pytest.raises(KeyboardInterrupt):
            score(sender, name, on_progress=interrupt, **options)
    assert partly_scored(sender, ["a", "b"]) == [("a", "madani"), ("b", "standard")]
    content = io.BytesIO(bundle_what_is_complete(sender, ["a", "b"]))
    assert import_bundle(Registry(), content) == ["a"]
    assert studies(Registry())["a"]["protocol"] == "standard"
    with pytest.raises(TextgaugeError, match="None of these"):
        bundle_what_is_complete(sender, ["b"])


def test_a_partly_scored_corpus_is_not_bundled(sender, bundle):
    copy_of(score, sender.home)
    with sender.write() as db:
        db.execute("UPDATE studies SET complete = false")
    with pytest.raises(TextgaugeError, match="only partly scored"):
        bundle()


def test_damaged_bytes_are_refused_or_harmless(sender, bundle):
    copy_of(score, sender.home)
    path, rng, refused = bundle(), random.Random(0), 0
    whole, expected = path.read_bytes(), read_archive(path)
    for _ in range(150):
        at = rng.randrange(len(whole))
        flipped = whole[:at] + bytes([whole[at] ^ 1 << rng.randrange(8)]) + whole[at + 1 :]
        try:
            assert read_archive(io.BytesIO(rng.choice([flipped, whole[:at]]))) == expected
        except TextgaugeError:
            refused += 1
    assert refused > 130


def a_and_b(registry):
    score(registry, splits=1)
    score(registry, "b", seed=1)


@pytest.mark.slow
@pytest.mark.parametrize(
    "change",
    [
        lambda manifest, members: members.pop("curves.parquet"),
        lambda manifest, members: members.update({"runs.parquet": members["curves.parquet"]}),
        lambda manifest, members: manifest["studies"].reverse(),
        lambda manifest, members: manifest["studies"].pop(),
        lambda manifest, members: manifest["studies"][1]["rows"].pop("curves"),
        lambda manifest, members: manifest["studies"][0]["rows"].update(future=0),
        lambda manifest, members: manifest["studies"][1]["corpus"].update(documents={"a": 1}),
        lambda manifest, members: manifest["studies"][1]["protocol"]["terms"].update(
            stop_words=[""]
        ),
        lambda manifest, members: manifest["studies"][1]["methods"][0].update(splits=9),
        lambda manifest, members: manifest["studies"][1]["corpus"].update(documents="many"),
        lambda manifest, members: manifest["studies"][1].update(audit=None),
        lambda manifest, members: manifest["studies"][1]["methods"][0].update(method="future"),
        lambda manifest, members: manifest.update(format=archive.FORMAT + 1),
    ],
)
def test_a_bundle_with_one_unsound_part_is_refused_whole(sender, bundle, change):
    copy_of(a_and_b, sender.home)
    with pytest.raises(TextgaugeError, match=r"damaged|newer release"):
        import_bundle(Registry(), rewritten(bundle("a", "b"), change))
    assert not studies(Registry())


@pytest.mark.parametrize("limit", ["MAX_BYTES", "MAX_VALUES"])
def test_a_bundle_past_a_limit_is_refused(sender, bundle, monkeypatch, limit):
    copy_of(score, sender.home)
    monkeypatch.setattr(archive, limit, 100)
    with pytest.raises(TextgaugeError, match="past the limit"):
        import_bundle(Registry(), bundle())
