import http.client
import os
import signal
import socket
import subprocess

import psutil
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.conftest import need
from tests.dashboard.server.test_accounts import socket_of_another_account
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


def connected(dashboard, stranger=False):
    client = socket_of_another_account() if stranger else socket.socket()
    client.connect(("127.0.0.1", dashboard.port))
    return client


def get(dashboard, path="/_stcore/health", stranger=False, method="GET", **headers):
    connection = http.client.HTTPConnection("127.0.0.1", dashboard.port)
    connection.sock = connected(dashboard, stranger)
    connection.request(method, path, headers=headers)
    response = connection.getresponse()
    connection.close()
    return response


def open_stream(dashboard, host, origin=None, stranger=False, **headers):
    """Connect to loopback, whatever the headers claim."""
    url, origin = f"ws://{host}/_stcore/stream", origin or f"http://{host}"
    with (
        connected(dashboard, stranger) as local,
        connect(url, sock=local, origin=origin, additional_headers=headers),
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


@pytest.mark.parametrize(
    ("method", "path"),
    [
        ("GET", "/"),
        ("GET", "/corpus?corpus=a"),
        ("GET", "/?token=wr%C3%B6ng"),
        ("GET", "/_stcore/health"),
        ("GET", "/media/0123.csv"),
        ("PUT", "/_stcore/upload_file/a/b"),
    ],
)
def test_another_account_is_refused_on_every_route(running, method, path):
    cookie = f"textgauge-{running.port}="
    response = get(running, path, stranger=True, method=method, Cookie=cookie)
    assert response.status == 403 and response.getheader("Set-Cookie") is None


def test_another_account_gets_no_stream(running):
    with pytest.raises(InvalidStatus, match="403"):
        open_stream(running, f"localhost:{running.port}", stranger=True)


def test_a_header_cannot_name_the_owners_connection_as_its_own(running):
    with connected(running) as owners:
        claim = {"X-Forwarded-For": f"127.0.0.1:{owners.getsockname()[1]}"}
        assert get(running, stranger=True, **claim).status == 403


def token_of(dashboard):
    return dashboard.link_file.read_text().strip().split("?token=")[1]


def test_the_token_admits_a_browser_and_leaves_its_address(running):
    response = get(running, f"/corpus?corpus=a+b&token={token_of(running)}", stranger=True)
    assert response.getheader("Location") == f"{running.url}/corpus?corpus=a+b"
    cookie, *rules = response.getheader("Set-Cookie").split("; ")
    assert "HttpOnly" in rules
    assert get(running, stranger=True, Cookie=cookie).status == 200
    open_stream(running, f"localhost:{running.port}", stranger=True, Cookie=cookie)


def test_the_owner_gets_no_cookie_which_servers_on_other_ports_would_see(running):
    for token in (token_of(running), "of-an-earlier-run"):
        response = get(running, f"/?token={token}")
        assert response.getheader("Location") == f"{running.url}/"
        assert response.getheader("Set-Cookie") is None


def test_the_token_is_in_no_place_that_other_accounts_can_read(running):
    need(os.name == "posix", "needs POSIX permissions")
    process = psutil.Process(running.process.pid)
    public = [*process.cmdline(), *process.environ().values(), running.log.read_text()]
    assert token_of(running) not in "".join(public)
    assert running.link_file.parent.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("terminal", [True, False])
def test_only_a_terminal_is_shown_the_token(monkeypatch, capsys, terminal):
    monkeypatch.setattr("sys.stdout.isatty", lambda: terminal)
    monkeypatch.setattr(server.access, "is_private", lambda: True)
    with server._welcoming("http://localhost/", "http://localhost/?token=secret"):
        assert ("secret" in capsys.readouterr().out) == terminal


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
        assert not dashboard.link_file.exists()
    assert dashboard.log.read_text() == ""
