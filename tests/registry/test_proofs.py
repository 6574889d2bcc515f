import pytest

from tests.registry import crowd, kills

pytestmark = pytest.mark.slow


def test_killed_scoring_resumes_to_the_same_numbers(tmp_path):
    tally = kills.prove(tmp_path, kills=2, splits=10)
    assert tally["command"] == tally["worker and job"] == 1


def test_writers_and_readers_at_once_lose_nothing(tmp_path):
    assert crowd.prove(tmp_path, seconds=2)["corpora"] >= 3
