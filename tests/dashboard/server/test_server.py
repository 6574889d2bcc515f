import http.client
import signal
import socket
import subprocess

import psutil
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.serving import COMMAND, Dashboard
from textgauge.bench.errors import TextgaugeError
from textgauge.dashboard.server import launch as server


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    """Started from a folder, and with variables, that are set up for some other Streamlit app."""
    folder = tmp_path_factory.mktemp("elsewhere")
    (folder / ".streamlit").mkdir()
    (folder / ".streamlit/config.toml").write_text('[server]\nbaseUrlPath = "other"\n')
    (folder / "dashboard.py").write_text("raise SystemExit('the wrong dashboard')")
    with Dashboard(folder / "home", STREAMLIT_SERVER_BASE_URL_PATH="another") as dashboard:
        yield dashboard


def get(dashboard, path="/_stcore/health", **headers):
    connection = http.client.HTTPConnection("127.0.0.1", dashboard.port)
    connection.request("GET", path, headers=headers)
    response = connection.getresponse()
    connection.close()
    return response


def open_stream(dashboard, host, origin=None):
    """Connect to loopback, whatever the headers claim."""
    with (
        socket.create_connection(("127.0.0.1", dashboard.port)) as local,
        connect(f"ws://{host}/_stcore/stream", sock=local, origin=origin or f"http://{host}"),
    ):
        pass


def test_it_listens_on_loopback_alone(running):
    sockets = psutil.Process(running.process.pid).net_connections()
    listening = [tuple(one.laddr) for one in sockets if one.status == psutil.CONN_LISTEN]
    assert listening == [("127.0.0.1", running.port)]


def test_the_users_streamlit_settings_do_not_apply(running):
    assert get(running).status == 200
    assert get(running).getheader("Content-Type").startswith("text/plain")


def test_a_foreign_host_is_refused(running):
    assert get(running, "/", Host=f"localhost:{running.port}").status == 200
    assert get(running, "/", Host=f"rebound.invalid:{running.port}").status == 403
    open_stream(running, f"localhost:{running.port}")
    with pytest.raises(InvalidStatus, match="403"):
        open_stream(running, f"rebound.invalid:{running.port}")


def test_a_page_from_another_local_server_is_refused(running):
    with pytest.raises(InvalidStatus, match="403"):
        open_stream(running, f"localhost:{running.port}", origin="http://localhost:1")


def test_the_browser_is_told_to_load_nothing_from_elsewhere(running):
    assert get(running, "/").getheader("Content-Security-Policy").startswith("default-src 'self'")


def test_a_port_in_use_is_named(running):
    done = subprocess.run([*COMMAND, "--port", str(running.port)], capture_output=True, text=True)
    assert done.returncode == 1
    assert f"Port {running.port} is in use" in done.stderr
    assert "Traceback" not in done.stderr


def test_without_a_port_it_finds_a_free_one(running, monkeypatch):
    monkeypatch.setattr(server, "USUAL_PORTS", [running.port])
    with server.listen("127.0.0.1", None) as listener:
        assert listener.getsockname()[1] not in (0, running.port)


def test_an_address_that_is_not_ours_is_named(monkeypatch):
    def unknown_name(*_, **__):
        raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")

    monkeypatch.setattr(socket, "create_server", unknown_name)
    with pytest.raises(TextgaugeError, match="'typo' is not an address of this machine"):
        server.listen("typo", None)


@pytest.mark.slow
def test_it_opens_the_browser_and_stops_quietly_on_ctrl_c(home):
    with Dashboard(home, "--browser", BROWSER="echo opened %s") as dashboard:
        assert "Ctrl-C" in dashboard.process.stdout.readline()
        assert dashboard.process.stdout.readline() == f"opened {dashboard.url}/\n"
        assert get(dashboard).status == 200
        dashboard.process.send_signal(signal.SIGINT)
        assert dashboard.process.wait(timeout=60) == 0
    assert dashboard.log.read_text() == ""
