"""Keep other sites out. Any page that the user has open can send requests to 127.0.0.1."""

import re
from http import HTTPStatus

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from shuddho.web.errors import error_response

# A site can point its own name at 127.0.0.1, but cannot change the Host. The port is free, for the sake of tunnels.
_OWN_HOST = re.compile(r"(?:127\.0\.0\.1|localhost)(?::[0-9]+)?", re.IGNORECASE)
_HEADERS = {
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def guarded(app: ASGIApp) -> ASGIApp:
    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = _refusal(Headers(scope=scope))
        answer = error_response(HTTPStatus.FORBIDDEN, refusal) if refusal else app
        await answer(scope, receive, send_with_headers)

    return guard


def _refusal(headers: Headers) -> str:
    host = headers.get("host", "")
    if not _OWN_HOST.fullmatch(host):
        return "The Host must be 127.0.0.1 or localhost."
    if any(origin != f"http://{host.lower()}" for origin in headers.getlist("origin")):
        return "Requests from another Origin are refused."
    return ""
