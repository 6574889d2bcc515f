import pytest
from starlette.datastructures import Headers

from textgauge.dashboard.server.guard import Guard


def admits(private, method="GET", writable=True, **headers):
    scope = {"method": method, "headers": Headers(headers).raw}
    return Guard(app=None, private=private, writable=writable).admits(scope)


def test_a_read_only_dashboard_takes_no_files():
    assert admits(False, "PUT", writable=True, host="localhost")
    assert admits(False, "GET", writable=False, host="localhost")
    assert not admits(False, "PUT", writable=False, host="localhost")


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
