"""One request at a time, at the pace that the site asks for, within limits. No redirect is followed here."""

import asyncio
import gzip
import re
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC
from email.utils import parsedate_to_datetime
from io import BytesIO
from typing import NamedTuple

import httpx

from spell_engine.errors import ShuddhoError
from spell_engine.training.corpus.collection import Collection

_ATTEMPTS = 3
_WORTH_A_WORD = 10  # seconds of waiting
_LONGEST_REST = 7 * 24 * 3600  # so that one wrong number does not close a site for good
_GZIP = b"\x1f\x8b"


@dataclass(frozen=True)
class Limits:
    delay: float
    pages: int
    page_bytes: int
    page_seconds: float
    seconds: float


class Answer(NamedTuple):
    response: httpx.Response
    body: bytes
    """Unpacked, and cut off one byte past the limit. Empty if it was not wanted."""


class Unavailable(ShuddhoError):
    """The server may do better another time."""


class OutOfTime(Exception):
    """The run's time is up, or would be before the site takes another request."""


class Fetcher:
    def __init__(
        self,
        client: httpx.AsyncClient,
        runner: asyncio.Runner,
        limits: Limits,
        collection: Collection,
        host: str,
        say: Callable[[str], None],
    ) -> None:
        self._client, self._runner, self._limits, self._collection, self._say = client, runner, limits, collection, say
        self._closed_until = f"{host} is closed until"
        self._deadline = time.monotonic() + limits.seconds
        self._delay = limits.delay

    def slow_to(self, delay: float) -> None:
        if delay > self._delay:
            self._delay = delay
            self._rest(delay)

    def get(self, address: httpx.URL, most_bytes: int, types: tuple[str, ...] = ("",)) -> Answer:
        """The body is read only if the request succeeded and its media type starts with one of `types`."""
        cause = ""
        for attempt in range(1, _ATTEMPTS + 1):
            self._wait()
            try:
                answer = self._runner.run(self._request(address, most_bytes, types))
            except TimeoutError:
                self._check_time(0)
                cause = f"no whole answer came within {self._limits.page_seconds:g} seconds"
            except (httpx.HTTPError, httpx.InvalidURL, ValueError, OSError, EOFError, zlib.error) as error:
                cause = str(error) or type(error).__name__
            else:
                response = answer.response
                self._rest(max(self._delay, _retry_after(response.headers)))
                if not response.is_server_error and response.status_code not in (408, 429):
                    return answer
                cause = f"the server answers {response.status_code} {response.reason_phrase}"
            self._rest(self._delay * 2**attempt)
        raise Unavailable(cause)

    async def _request(self, address: httpx.URL, most_bytes: int, types: tuple[str, ...]) -> Answer:
        # httpx's own timeouts are for each read, so a server that trickles would never meet them.
        seconds = min(self._limits.page_seconds, self._deadline - time.monotonic())
        async with asyncio.timeout(seconds), self._client.stream("GET", address) as response:
            body = bytearray()
            if response.is_success and response.headers.get("content-type", "").lower().startswith(types):
                # Raw, because httpx unpacks with no limit.
                async for chunk in response.aiter_raw():
                    body += chunk
                    if len(body) > most_bytes:
                        return Answer(response, bytes(body[: most_bytes + 1]))
        if body and (coding := response.headers.get("content-encoding", "").lower()) not in ("", "identity"):
            if coding not in ("gzip", "x-gzip"):
                raise ValueError(f"it came packed as {coding}, which was not asked for")
            return Answer(response, unpacked(bytes(body), most_bytes))
        return Answer(response, bytes(body))

    def _wait(self) -> None:
        seconds = max(0, self._collection.noted(self._closed_until) - time.time())
        self._check_time(seconds)
        if seconds > max(_WORTH_A_WORD, self._delay):
            self._say(f"Waiting {seconds:,.0f} seconds for the site.")
        time.sleep(seconds)
        self._rest(self._delay)

    def _rest(self, seconds: float) -> None:
        """Saved at once, so that a run that follows a kill waits too."""
        until = max(time.time() + min(seconds, _LONGEST_REST), self._collection.noted(self._closed_until))
        self._collection.note(self._closed_until, until)
        self._collection.record.commit()

    def _check_time(self, wait: float) -> None:
        if time.monotonic() + wait >= self._deadline:
            asked = f"the site takes no request for {wait:,.0f} seconds, which is past " * (wait > _WORTH_A_WORD)
            raise OutOfTime(f"{asked or 'it reached '}the limit of --max-minutes")


@contextmanager
def connected(user_agent: str) -> Iterator[tuple[httpx.AsyncClient, asyncio.Runner]]:
    with asyncio.Runner() as runner:
        client = httpx.AsyncClient(headers={"User-Agent": user_agent, "Accept-Encoding": "gzip"}, timeout=None)
        try:
            yield client, runner
        finally:
            runner.run(client.aclose())


def unpacked(data: bytes, most_bytes: int) -> bytes:
    """Cut off one byte past the limit. What is not gzip comes back as it is."""
    return gzip.GzipFile(fileobj=BytesIO(data)).read(most_bytes + 1) if data.startswith(_GZIP) else data


def _retry_after(headers: httpx.Headers) -> float:
    value = headers.get("retry-after", "").strip()
    if re.fullmatch(r"[0-9]+(?:\.[0-9]+)?", value):
        return float(value)
    # By the server's clock, which ours may not agree with.
    return _moment(value, 0) - _moment(headers.get("date", ""), time.time())


def _moment(date: str, default: float) -> float:
    try:
        moment = parsedate_to_datetime(date)
    except ValueError, OverflowError:
        return default
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
