from dataclasses import dataclass, replace

import pytest

from textgauge.bench.protocols import PROTOCOLS, STANDARD, Protocol, derive_protocol

FIRST_BEDNAR = replace(PROTOCOLS["bednar"], svm_c=1.0)

# Never edit a line: registries hold results under these keys.
KEYS = [
    (STANDARD, "25ddf99e94c949a8"),
    (PROTOCOLS["madani"], "ed1db16df6b35251"),
    (FIRST_BEDNAR, "8e045a294ac14a20"),
    (PROTOCOLS["bednar"], "b052a21a9c408017"),
    (derive_protocol(ngrams=2, stop_words=["b", "A"], clean=False, seed=3), "30a2c47fef72fb00"),
]


@pytest.mark.parametrize(("protocol", "key"), KEYS)
def test_keys_are_frozen(protocol, key):
    assert protocol.key == Protocol.from_settings(protocol.settings).key == key


def test_a_new_setting_changes_a_key_only_away_from_its_default():
    @dataclass(frozen=True)
    class Later(Protocol):
        novelty: int = 3

    assert Later("standard").key == STANDARD.key != Later("standard", novelty=4).key


def test_terms_of_another_version_have_their_own_name_and_key():
    other = replace(STANDARD, terms_version=0)
    assert other.name == "standard+terms-0" and other.key != STANDARD.key


def test_settings_stored_before_c_was_one_of_them_have_their_own_name():
    stored = {key: value for key, value in PROTOCOLS["bednar"].settings.items() if key != "svm_c"}
    assert Protocol.from_settings(stored) == FIRST_BEDNAR
    assert replace(FIRST_BEDNAR, seed=2).name == "bednar+c-1+seed-2"
