"""Keeps a dashboard on loopback to its owner: every account on the machine can reach the port."""

import secrets

from starlette.concurrency import run_in_threadpool
from starlette.requests import HTTPConnection
from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from textgauge.dashboard.server.accounts import is_own_connection
from textgauge.dashboard.server.guard import refuse

TOKEN_PARAMETER = "token"
_ADVICE = (
    "This dashboard is private to the account that started it. If that is you, open the link "
    "with the token, which `textgauge dashboard` gave you."
)


class OwnerOnly:
    """Admits the connections of this process's account, and browsers that have shown the token.

    The token is for an owner whose connection another account relays, as in WSL or a container.
    """

    def __init__(self, app: ASGIApp, token: str) -> None:
        self.app = app
        self._token = token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self.app(scope, receive, send)
            return
        request = HTTPConnection(scope)
        # Named by port, since a browser keeps one set of cookies for all ports of a host.
        cookie = f"textgauge-{request.url.port}"
        is_known = self._is_token(request.cookies.get(cookie)) or await _is_the_owners(request)
        offered = request.query_params.get(TOKEN_PARAMETER)
        if scope["type"] == "http" and offered and (is_known or self._is_token(offered)):
            # The token leaves the address bar at once, so that no copied link holds it.
            response = RedirectResponse(request.url.remove_query_params(TOKEN_PARAMETER), 303)
            if not is_known:
                response.set_cookie(cookie, self._token, httponly=True, samesite="lax")
            await response(scope, receive, send)
        elif is_known:
            await self.app(scope, receive, send)
        else:
            await refuse(_ADVICE, scope, receive, send)

    def _is_token(self, offered: str | None) -> bool:
        return secrets.compare_digest((offered or "").encode(), self._token.encode())


async def _is_the_owners(request: HTTPConnection) -> bool:
    if request.client is None:
        return False
    return await run_in_threadpool(is_own_connection, request.client, request.scope["server"])
