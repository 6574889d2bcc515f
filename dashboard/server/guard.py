"""Keeps other web sites away from the dashboard, and the dashboard away from them."""

from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from textgauge.dashboard.server.access import is_loopback

# The browser itself then refuses to load from elsewhere, or to show the page inside another.
CONTENT_POLICY = (
    "default-src 'self' data: blob: 'unsafe-inline' 'unsafe-eval'; frame-ancestors 'self'"
)


class Guard:
    """Refuses requests from other sites' pages, and on loopback those for another host name.

    A site can point its own name at 127.0.0.1, which only the Host header gives away. Streamlit's
    own check of an unknown Origin asks an outside service for this machine's address, so such
    requests must not reach it.
    """

    def __init__(self, app: ASGIApp, *, private: bool, writable: bool) -> None:
        self.app = app
        self.private = private
        self.writable = writable

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message)["Content-Security-Policy"] = CONTENT_POLICY
            await send(message)

        if scope["type"] == "lifespan" or self.admits(scope):
            await self.app(scope, receive, send_with_policy)
        else:
            advice = "Open the address that `textgauge dashboard` printed."
            await refuse(advice, scope, receive, send)

    def admits(self, scope: Scope) -> bool:
        # Streamlit takes a file into memory even when no page has asked for one.
        if scope.get("method") == "PUT" and not self.writable:
            return False
        headers = Headers(scope=scope)
        host, origin = headers.get("host", ""), headers.get("origin")
        try:
            name = urlsplit(f"//{host}").hostname or ""
            same_site = origin is None or urlsplit(origin).netloc == host
        except ValueError:
            return False
        return same_site and (is_loopback(name) or not self.private)


async def refuse(advice: str, scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] == "websocket":
        await WebSocketClose()(scope, receive, send)
    else:
        await PlainTextResponse(f"Refused. {advice}\n", status_code=403)(scope, receive, send)
