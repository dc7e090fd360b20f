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
    # No form can send this type, and another site's script cannot without asking first.
    if request.headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
        raise HTTPException(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, "The Content-Type must be application/json.")
    match _parsed(await _body_of(request)):
        case dict(members) if members.keys() == {key} and isinstance(value := members[key], str):
            if surrogate := _SURROGATE.search(value):
                raise _bad(f"“{key}” has half of a surrogate pair at code point {surrogate.start()}.")
            return value
    raise _bad(f"The body must be an object whose only member, “{key}”, is a string.")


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
