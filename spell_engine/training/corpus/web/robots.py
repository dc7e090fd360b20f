"""What a site allows: its robots.txt, by RFC 9309, and the directives on a page."""

import re
import time
from collections.abc import Iterable

from httpx import URL
from protego import Protego

from spell_engine.training.corpus.web.fetcher import Fetcher, Unavailable
from spell_engine.training.corpus.web.site import Site, resolved

NAME = "shuddho"
MOST_REDIRECTS = 5
_MOST_BYTES = 500 * 1024
_KEPT_SECONDS = 24 * 3600
_ADDRESSEE = re.compile(r"\s*(?!max-|unavailable_after)([\w-]+)\s*:")


class Robots:
    def __init__(self, site: Site, fetcher: Fetcher) -> None:
        self._site, self._fetcher = site, fetcher
        self._read: dict[URL, tuple[float, Protego | str]] = {}

    def rules_for(self, address: URL) -> Protego:
        """Raises `Unavailable` if they cannot be had, since nothing may be fetched then."""
        file = address.join("/robots.txt")
        if file not in self._read or time.time() > self._read[file][0] + _KEPT_SECONDS:
            try:
                self._read[file] = time.time(), Protego.parse(self._text(file))
            except Unavailable as error:
                self._read[file] = time.time(), f"{file} cannot be read, so no page is fetched there: {error}"
        rules = self._read[file][1]
        if isinstance(rules, str):
            raise Unavailable(rules)
        rate = rules.request_rate(NAME)
        self._fetcher.slow_to(max(rules.crawl_delay(NAME) or 0, rate.seconds / rate.requests if rate else 0))
        return rules

    def _text(self, address: URL) -> str:
        for _ in range(MOST_REDIRECTS + 1):
            response, body = self._fetcher.get(address, _MOST_BYTES)
            if not response.has_redirect_location:
                # Half of a rule could allow more than the whole.
                return (body.rpartition(b"\n")[0] if len(body) > _MOST_BYTES else body).decode("utf-8-sig", "replace")
            location = response.headers["location"]
            if (following := self._site.own(resolved(address, location))) is None:
                raise Unavailable(f"it redirects to {location}, which is another site")
            address = following
        raise Unavailable(f"it redirects more than {MOST_REDIRECTS} times")


def directives(values: Iterable[str]) -> set[str]:
    """From a page's <meta> tags and X-Robots-Tag headers. A header may address one robot, as `otherbot: noindex`."""
    words = set()
    for value in values:
        addressee = NAME
        for part in value.lower().split(","):
            if match := _ADDRESSEE.match(part):
                addressee, part = match[1], part[match.end() :]
            if addressee == NAME and ":" not in part:
                words.update(re.findall(r"\w+", part))
    return words | {"noindex", "nofollow"} if "none" in words else words
