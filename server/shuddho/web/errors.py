"""Every failure is answered as {"error": message}."""

import sys
import traceback
from http import HTTPStatus

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response

from spell_engine.errors import FileError, ShuddhoError


def error_response(status: int, message: str) -> Response:
    # A path in a message may not be valid Unicode.
    return JSONResponse({"error": message.encode(errors="replace").decode()}, status)


async def on_error(_request: Request, error: Exception) -> Response:
    match error:
        case HTTPException():
            response = error_response(error.status_code, error.detail)
            response.headers.update(error.headers or {})
            return response
        case FileError():
            return error_response(HTTPStatus.INTERNAL_SERVER_ERROR, str(error))
        case ShuddhoError() | ClientDisconnect():
            return error_response(HTTPStatus.BAD_REQUEST, str(error))
    # The exception's own message is left out, since it may quote the user's text.
    print(f"shuddho: a request failed with {type(error).__name__}", file=sys.stderr)
    traceback.print_tb(error.__traceback__)
    return error_response(HTTPStatus.INTERNAL_SERVER_ERROR, "Shuddho failed. Its terminal says where.")
