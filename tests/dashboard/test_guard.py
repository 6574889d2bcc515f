import pytest
from starlette.datastructures import Headers

from dashboard.guard import Guard


def admits(private, **headers):
    return Guard(app=None, private=private).admits(Headers(headers))


@pytest.mark.parametrize("host", ["localhost", "LOCALHOST:80", "127.0.0.1:8501", "[::1]:8501"])
def test_loopback_names_are_admitted(host):
    assert admits(True, host=host)
    assert admits(True, host=host, origin=f"http://{host}")


@pytest.mark.parametrize("host", ["", "a.invalid", "localhost.a.invalid", "127.0.0.1.invalid", "["])
def test_other_names_are_refused_on_loopback(host):
    assert not admits(True, host=host)


def test_a_shared_dashboard_answers_to_any_name():
    assert admits(False, host="lab.invalid:8501", origin="http://lab.invalid:8501")


@pytest.mark.parametrize("private", [True, False])
@pytest.mark.parametrize("origin", ["http://a.invalid", "http://localhost:1", "null", "http://["])
def test_other_sites_pages_are_refused(private, origin):
    assert not admits(private, host="localhost:8501", origin=origin)
