"""The page's files."""

import secrets
from importlib.resources import files

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

_STATIC = files(__package__) / "static"
# Stated, because `mimetypes` asks the Windows registry, which often calls a script plain text.
_MEDIA_TYPES = {"page.js": "text/javascript", "page.css": "text/css", "icon.svg": "image/svg+xml"}
# CodeMirror writes a style element of its own, and marks it with the nonce.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'nonce-{nonce}'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)


def page_routes() -> list[Route]:
    return [Route("/", _index), *(Route(f"/{name}", _asset) for name in _MEDIA_TYPES)]


async def _index(_request: Request) -> Response:
    nonce = secrets.token_urlsafe()
    page = (_STATIC / "index.html").read_text(encoding="utf-8").replace("{nonce}", nonce)
    return HTMLResponse(page, headers={"Content-Security-Policy": _POLICY.format(nonce=nonce)})


async def _asset(request: Request) -> Response:
    name = request.url.path.removeprefix("/")
    return Response((_STATIC / name).read_bytes(), media_type=_MEDIA_TYPES[name])
