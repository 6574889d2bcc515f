import os
import socket
import sys

import pytest

from tests.conftest import need
from textgauge.dashboard.server import accounts

NOBODY = 65534


def socket_of_another_account():
    need(sys.platform == "linux" and os.geteuid() == 0, "needs root on Linux, to be two accounts")
    os.seteuid(NOBODY)
    try:
        return socket.socket()
    finally:
        os.seteuid(0)


@pytest.fixture
def listener():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener


@pytest.mark.parametrize("platform", [sys.platform, "darwin"])
@pytest.mark.parametrize("host", ["127.0.0.1", "::ffff:127.0.0.1"])
def test_an_own_connection_is_known_while_it_is_open(listener, monkeypatch, platform, host):
    server = listener.getsockname()
    monkeypatch.setattr(accounts, "_IS_LINUX", platform == "linux")
    with socket.create_connection((host, server[1])):
        accepted, client = listener.accept()
        assert accounts.is_own_connection(client, server)
    with accepted:
        assert not accounts.is_own_connection(client, server)


def test_another_accounts_connection_is_not_taken_for_roots_once_it_is_closed(listener):
    server = listener.getsockname()
    with socket_of_another_account() as theirs:
        theirs.connect(server)
        accepted, client = listener.accept()
        assert not accounts.is_own_connection(client, server)
    with accepted:
        assert not accounts.is_own_connection(client, server)


def test_an_own_listener_is_not_taken_for_a_connection_from_its_port(listener):
    assert not accounts.is_own_connection(listener.getsockname(), ("127.0.0.1", 1))


def test_elsewhere_only_the_own_accounts_processes_count(listener, monkeypatch):
    monkeypatch.setattr(accounts, "_IS_LINUX", False)
    names = iter(["the owner"])  # the first question is who runs the dashboard
    monkeypatch.setattr("psutil.Process.username", lambda _: next(names, "another"))
    with socket.create_connection(listener.getsockname()) as client:
        assert not accounts.is_own_connection(client.getsockname(), listener.getsockname())
