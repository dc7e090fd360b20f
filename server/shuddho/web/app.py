"""The routes. A handler converts to and from JSON, and decides nothing."""

import asyncio
import json
from functools import partial

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

from shuddho import __version__
from shuddho.web.bodies import MAX_BODY_BYTES, string_in, text_and_end_in
from shuddho.web.errors import on_error
from shuddho.web.guard import guarded
from shuddho.web.page import page_routes
from shuddho.web.proofreader import Proofreader
from spell_engine.autocorrect import WORD_ENDS
from spell_engine.errors import ShuddhoError
from spell_engine.findings import Finding
from spell_engine.project.word_lists import add_entries, remove_entries, user_words

_FINDINGS_AT_ONCE = 5_000
_PAUSE_SECONDS = 0.001  # A request needs several turns of the loop, and a pause of 0 would give it one.


def create_app(proofreader: Proofreader) -> ASGIApp:
    routes = [
        *page_routes(),
        Route("/api/status", partial(_status, proofreader)),
        Route("/api/check", partial(_check, proofreader), methods=["POST"]),
        Route("/api/correction", partial(_correction, proofreader), methods=["POST"]),
        Route("/api/words", _words, methods=["POST", "DELETE"]),
    ]
    errors = (HTTPException, ShuddhoError, ClientDisconnect, Exception)
    return guarded(Starlette(routes=routes, exception_handlers=dict.fromkeys(errors, on_error)))


async def _status(proofreader: Proofreader, _request: Request) -> Response:
    return JSONResponse(
        {
            "version": __version__,
            "max_body_bytes": MAX_BODY_BYTES,
            "autocorrect": proofreader.settings().autocorrect,
            "word_ends": WORD_ENDS,
        }
    )


async def _check(proofreader: Proofreader, request: Request) -> Response:
    findings = await proofreader.findings(await string_in(request, "text"), partial(_give_way, request))
    encoded = []
    for count, finding in enumerate(findings, 1):
        encoded.append(_as_json(finding))
        if count % _FINDINGS_AT_ONCE == 0:
            await _give_way(request)
    body = f'{{"findings": [{", ".join(encoded)}], "warnings": {json.dumps(proofreader.warnings)}}}'
    return Response(body, media_type="application/json")


async def _correction(proofreader: Proofreader, request: Request) -> Response:
    found = proofreader.correction(*await text_and_end_in(request))
    return Response(f'{{"correction": {_as_json(found) if found else "null"}}}', media_type="application/json")


async def _words(request: Request) -> Response:
    words = [await string_in(request, "word")]
    # In a thread, since another program may hold the list's lock.
    if request.method == "POST":
        return JSONResponse({"changed": bool(await run_in_threadpool(add_entries, user_words(), words))})
    return JSONResponse({"changed": not await run_in_threadpool(remove_entries, user_words(), words)})


async def _give_way(request: Request) -> None:
    """Let other requests in, and drop this one if nobody waits for it any more."""
    await asyncio.sleep(_PAUSE_SECONDS)
    if await request.is_disconnected():
        raise ClientDisconnect


def _as_json(finding: Finding) -> str:
    suggestions = [one._asdict() for one in finding.suggestions]
    return json.dumps(finding._asdict() | {"suggestions": suggestions, "is_sure": finding.is_sure}, ensure_ascii=False)
