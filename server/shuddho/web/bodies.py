"""Read a request's JSON body, or say what is wrong with it."""

import json
import re
from http import HTTPStatus

from starlette.exceptions import HTTPException
from starlette.requests import Request

MAX_BODY_BYTES = 1_000_000

_SURROGATE = re.compile("[\ud800-\udfff]")


async def string_in(request: Request, key: str) -> str:
    """The body is an object whose one member, `key`, is a string."""
    match await _json_in(request):
        case dict(members) if members.keys() == {key} and isinstance(value := members[key], str):
            return _well_formed(key, value)
    raise _bad(f"The body must be an object whose only member, “{key}”, is a string.")


async def text_and_end_in(request: Request) -> tuple[str, int]:
    """The body holds a text, and the offset of one of its characters."""
    match await _json_in(request):
        case {"text": str(text), "end": int(end), **others} if not others and not isinstance(end, bool):
            if not 0 <= end < len(text):
                raise _bad(f"“end” must be the offset of one of the text's {len(text):,} code points, counted from 0.")
            return _well_formed("text", text), end
    raise _bad("The body must be an object whose only members are “text”, a string, and “end”, an integer.")


async def _json_in(request: Request) -> object:
    # No form can send this type, and another site's script cannot without asking first.
    if request.headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
        raise HTTPException(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, "The Content-Type must be application/json.")
    return _parsed(await _body_of(request))


def _well_formed(key: str, value: str) -> str:
    if surrogate := _SURROGATE.search(value):
        raise _bad(f"“{key}” has half of a surrogate pair at code point {surrogate.start()}.")
    return value


async def _body_of(request: Request) -> bytearray:
    _refuse_past_limit(int(request.headers.get("content-length", 0)))
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        _refuse_past_limit(len(body))
    return body


def _refuse_past_limit(size: int) -> None:
    if size > MAX_BODY_BYTES:
        raise HTTPException(413, f"The body is over the limit of {MAX_BODY_BYTES:,} bytes.")


def _parsed(body: bytearray) -> object:
    try:
        return json.loads(body.decode())
    except UnicodeDecodeError as error:
        raise _bad(f"The body is not UTF-8 at byte {error.start}.") from None
    except ValueError as error:
        raise _bad(f"The body is not JSON: {error}.") from None
    except RecursionError:
        raise _bad("The body is nested too deeply.") from None


def _bad(message: str) -> HTTPException:
    return HTTPException(HTTPStatus.BAD_REQUEST, message)
