"""Runs the dashboard in this process until it is interrupted."""

import errno
import os
import secrets
import socket
import sys
import threading
import webbrowser
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from textgauge.bench.errors import TextgaugeError
from textgauge.dashboard.server import access

APP = Path(__file__).parents[1] / "app.py"
USUAL_PORTS = range(8501, 8521)
ANY_PORT = 0


def serve(
    port: int | None = None,
    host: str = access.LOOPBACK,
    *,
    open_browser: bool = True,
    allow_changes: bool = False,
    show_text: bool = False,
    page: str = "",
) -> None:
    """Without `port`, take the first free one. `page` is the path and query to open."""
    with listen(host, port) as listener, suppress(KeyboardInterrupt):
        access.grants.changes, access.grants.text = allow_changes, show_text
        _run(listener, page, open_browser)


def listen(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for candidate in [*USUAL_PORTS, ANY_PORT] if port is None else [port]:
        try:
            return socket.create_server((host, candidate), family=family)
        except OSError as error:
            if error.errno == errno.EACCES:
                raise TextgaugeError(
                    f"You may not listen on port {candidate}. Choose a port above 1023."
                ) from error
            if error.errno != errno.EADDRINUSE:
                raise TextgaugeError(
                    f"{host!r} is not an address of this machine. Give --host one that is, "
                    "or 0.0.0.0 for all of them."
                ) from error
    raise TextgaugeError(
        f"Port {port} is in use, perhaps by another dashboard. "
        "Choose another, or leave out --port to get a free one."
    )


def _run(listener: socket.socket, page: str, open_browser: bool) -> None:
    import streamlit as st
    import uvicorn
    from streamlit.web.bootstrap import load_config_options

    from textgauge.dashboard.server.guard import Guard
    from textgauge.dashboard.server.owner import TOKEN_PARAMETER, OwnerOnly

    address, port = listener.getsockname()[:2]
    url = f"http://{_host_in_url(address)}:{port}/{page}"
    token = secrets.token_urlsafe(24)
    link = f"{url}{'&' if '?' in url else '?'}{TOKEN_PARAMETER}={token}"

    @asynccontextmanager
    async def lifespan(_: st.App) -> AsyncIterator[None]:
        with _welcoming(url, link):
            # The browser gets no token, since every account can read a process's arguments.
            if open_browser and _has_desktop():
                threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
            _resume_jobs()
            yield

    # Variables meant for another Streamlit app would override the settings beside ours.
    for name in [name for name in os.environ if name.startswith("STREAMLIT_")]:
        del os.environ[name]
    app = st.App(APP, lifespan=lifespan)
    load_config_options({"server.address": address, "server.port": port})
    private = access.is_private()
    served = OwnerOnly(app, token) if private else app
    config = uvicorn.Config(
        Guard(served, private=private, writable=access.can_write()),
        proxy_headers=not private,  # or a header could pass a request off as the owner's
        log_level="warning",
        lifespan="on",
        timeout_graceful_shutdown=2,
        ws_per_message_deflate=not private,  # on loopback it only costs time
    )
    uvicorn.Server(config).run(sockets=[listener])


def _resume_jobs() -> None:
    """Jobs that a restart of the machine cut off go on without waiting for a visitor."""
    from textgauge.registry.db.database import Registry
    from textgauge.registry.jobs.worker import ensure_worker

    try:
        ensure_worker(Registry())
    except TextgaugeError as error:
        print(f"Warning: {error}", file=sys.stderr)


def _host_in_url(address: str) -> str:
    if address in ("0.0.0.0", "::"):
        return "localhost"
    return f"[{address}]" if ":" in address else address


@contextmanager
def _welcoming(url: str, link: str) -> Iterator[None]:
    """`link` has the token. Only a terminal gets it: other output may end up in a public log."""
    with ExitStack() as while_serving:
        if not access.is_private():
            may = "add, rename and delete corpora" if access.can_write() else "change nothing"
            sees = "see the text of documents" if access.shows_text() else "see no document text"
            who = f"Other machines can connect, with no password. Visitors can {may}, and {sees}."
        elif sys.stdout.isatty():
            url, who = link, "Other accounts are refused, unless you give them this link."
        else:
            folder = while_serving.enter_context(TemporaryDirectory(prefix="textgauge-"))
            (note := Path(folder, "link")).write_text(f"{link}\n", encoding="utf-8")
            who = f"Other accounts are refused, unless you give them the link in {note}"
        print(f"The dashboard is at {url}\n{who}\nPress Ctrl-C to stop it.", flush=True)
        yield


def _has_desktop() -> bool:
    """Without one, `webbrowser` would start a text browser in this terminal."""
    return sys.platform in ("darwin", "win32") or any(
        os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    )
