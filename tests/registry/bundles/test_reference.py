import os

import pytest

from tests.kept import copy_of
from tests.registry.stored import numbers, python, query, score, studies
from textgauge.bench.errors import TextgaugeError
from textgauge.bench.protocols import PROTOCOLS
from textgauge.registry.bundles.packing import pack
from textgauge.registry.db.database import Registry
from textgauge.registry.store.corpora import delete_corpus


def to_ship(maker):
    score(maker, "shipped")


@pytest.fixture
def maker(tmp_path):
    return copy_of(to_ship, tmp_path / "maker")


@pytest.fixture
def ship(maker, tmp_path, monkeypatch):
    def ship():
        pack(maker, tmp_path / "pack.zip")
        monkeypatch.setenv("TEXTGAUGE_REFERENCE", str(tmp_path / "pack.zip"))
        return tmp_path / "pack.zip"

    return ship


def origins(registry):
    return {name: study["origin"] for name, study in studies(registry).items()}


def test_the_pack_loads_on_first_use_and_is_the_same_each_time_it_is_made(maker, ship):
    expected, first = numbers(maker, "shipped"), ship().read_bytes()
    assert numbers(Registry(), "shipped") == expected
    revision = Registry().revision()
    assert ship().read_bytes() == first and Registry().revision() == revision
    with pytest.raises(TextgaugeError, match="ship with textgauge"):
        delete_corpus(Registry(), "shipped")


@pytest.mark.slow
def test_an_upgrade_refreshes_the_pack_and_leaves_the_users_results(maker, ship, monkeypatch):
    ship()
    score(Registry(), "mine", seed=1)
    mine, revision = numbers(Registry(), "mine"), Registry().revision()
    score(maker, "newer", seed=2)
    delete_corpus(maker, "shipped")
    ship()
    assert Registry().revision() != revision
    assert origins(Registry()) == {"mine": "own", "newer": "reference"}
    monkeypatch.setenv("TEXTGAUGE_REFERENCE", "off")
    assert origins(Registry()) == {"mine": "own"} and numbers(Registry(), "mine") == mine
    assert len(query(Registry(), "FROM stored_curves")) == len(mine)


@pytest.mark.slow
def test_a_process_gets_its_pack_back_after_another_left_it_out(ship):
    ship()
    assert studies(Registry())
    code = "from textgauge.registry.db.database import Registry; Registry().revision()"
    revision = Registry().revision()
    assert python(code, env=os.environ | {"TEXTGAUGE_REFERENCE": "off"}).wait() == 0
    assert Registry().revision() != revision and studies(Registry())


def test_the_users_name_wins_a_clash(ship):
    ship()
    score(Registry(), "shipped", seed=1)
    assert origins(Registry()) == {"shipped": "own", "shipped (reference)": "reference"}


@pytest.mark.slow
def test_shipped_content_is_really_scored_and_then_shown_once(maker, ship):
    score(maker, "shipped", protocol=PROTOCOLS["madani"])
    ship()
    seen = []
    score(Registry(), "shipped", on_progress=seen.append)
    assert seen[0].reused == 0
    visible = query(Registry(), "SELECT corpus, protocol, origin FROM visible_studies ORDER BY ALL")
    assert [tuple(study.values()) for study in visible] == [
        ("shipped", "madani", "reference"),
        ("shipped", "standard", "own"),
    ]


def test_a_damaged_pack_is_explained(ship):
    ship().write_bytes(b"PK")
    with pytest.raises(TextgaugeError, match="Reinstall"):
        studies(Registry())
