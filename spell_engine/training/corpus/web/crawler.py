"""Walking a site, breadth first. Each hop of a redirect is a visit of its own, and passes every check."""

import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from io import BytesIO
from xml.etree.ElementTree import ParseError, iterparse

from httpx import URL

from spell_engine.errors import ShuddhoError
from spell_engine.training.corpus.collection import Collection
from spell_engine.training.corpus.html import Page
from spell_engine.training.corpus.sentences import unwrapped
from spell_engine.training.corpus.web.fetcher import Answer, Fetcher, Limits, OutOfTime, Unavailable, unpacked
from spell_engine.training.corpus.web.frontier import Frontier, State, Visit
from spell_engine.training.corpus.web.robots import MOST_REDIRECTS, NAME, Robots, directives
from spell_engine.training.corpus.web.site import Site, resolved

_MOST_FAILURES_IN_A_ROW = 5
_PLAIN = "text/plain"
_TYPES = ("text/html", "application/xhtml+xml", _PLAIN)
_NO_PAGE = re.compile(
    r"""^/robots\.txt$ | \.(?: jpe?g | png | gif | webp | avif | svg | ico | mp[34] | m4a | ogg | webm | avi | mov | wav
    | pdf | docx? | xlsx? | pptx? | epub | zip | gz | bz2 | xz | rar | 7z | exe | apk | dmg | iso | css | js | json
    | xml | rss | woff2? | ttf )$""",
    re.IGNORECASE | re.VERBOSE,
)


class Crawler:
    def __init__(
        self, site: Site, limits: Limits, collection: Collection, fetcher: Fetcher, say: Callable[[str], None]
    ) -> None:
        self._site, self._limits, self._collection, self._fetcher, self._say = site, limits, collection, fetcher, say
        self._robots = Robots(site, fetcher)
        self.frontier = Frontier(collection.record, collection.task(site.name))
        self.frontier.add(Visit(site.start))
        self.fetched = self.frontier.count(State.FETCHED)
        self.stopped_because = ""
        self._failures_in_a_row = 0
        self._sitemaps_seen: set[str] = set()
        self._said: set[str] = set()

    @property
    def is_shut_out(self) -> bool:
        return self._failures_in_a_row >= _MOST_FAILURES_IN_A_ROW

    def crawl(self) -> Iterator[None]:
        """Yields after each visit has been saved."""
        while visit := self.frontier.next():
            if self.fetched >= self._limits.pages:
                self.stopped_because = "it reached the limit of --max-pages"
                return
            if self.is_shut_out:
                self.stopped_because = f"{_MOST_FAILURES_IN_A_ROW} pages in a row failed"
                return
            try:
                paragraphs = self._visit(visit)
            except OutOfTime as error:
                self.stopped_because = str(error)
                return
            self._collection.add(paragraphs)
            yield

    def _visit(self, visit: Visit) -> list[str]:
        address, is_start = visit.address, not self.fetched
        try:
            rules = self._robots.rules_for(address)
        except Unavailable as error:
            return self._put_off(visit, State.FAILED, str(error))
        if sitemaps := [one for one in rules.sitemaps if one not in self._sitemaps_seen]:
            self._sitemaps_seen.update(sitemaps)
            self._follow(address, sitemaps, are_sitemaps=True)
        if not rules.can_fetch(str(address), NAME):
            return self._put_off(visit, State.FORBIDDEN, f"robots.txt forbids {address}" * is_start)
        try:
            answer = self._fetcher.get(address, self._limits.page_bytes, ("",) if visit.is_sitemap else _TYPES)
        except Unavailable as error:
            self._failures_in_a_row += 1
            return self._put_off(visit, State.FAILED, f"{address}: {error}")
        status = answer.response.status_code
        if status in (401, 403) or (is_start and answer.response.is_client_error):
            # A site that has begun to turn us away must not use up the list.
            self._failures_in_a_row += 1
            return self._put_off(visit, State.FAILED, f"{address}: the server answers {status}")
        self._failures_in_a_row = 0
        if answer.response.has_redirect_location:
            self._redirect(visit, answer.response.headers["location"], is_start)
            return []
        self.frontier.settle(visit, State.FETCHED)
        self.fetched += 1
        try:
            return self._read(visit, answer) if answer.body else []
        except (ShuddhoError, ParseError, OSError, EOFError, LookupError, ValueError, zlib.error) as error:
            self._say(f"Passed over {address}: {error}")
            return []

    def _put_off(self, visit: Visit, state: State, why: str) -> list[str]:
        """Until the next run."""
        self.frontier.settle(visit, state)
        if why and why not in self._said:
            self._said.add(why)
            self._say(why)
        return []

    def _redirect(self, visit: Visit, location: str, is_start: bool) -> None:
        target = self._site.own(resolved(visit.address, location))
        if target is None or not (visit.is_sitemap or self._site.is_below_start(target)):
            why = f"{visit.address} redirects to {location}, which is outside the site"
        elif visit.redirects >= MOST_REDIRECTS:
            why = f"{visit.address} is one of more than {MOST_REDIRECTS} redirects in a row"
        else:
            return self.frontier.redirect(visit, target)
        self._put_off(visit, State.FAILED if is_start else State.REDIRECTED, why)
        return None

    def _read(self, visit: Visit, answer: Answer) -> list[str]:
        response, limit = answer.response, self._limits.page_bytes
        body = unpacked(answer.body, limit) if visit.is_sitemap and len(answer.body) <= limit else answer.body
        if len(body) > limit:
            raise ShuddhoError("it is larger than the limit of --max-megabytes")
        if visit.is_sitemap:
            self._read_sitemap(visit.address, body)
            return []
        said = response.headers.get_list("x-robots-tag")
        if response.headers["content-type"].lower().startswith(_PLAIN):
            blocks = re.split(r"\n\s*\n", body.decode(response.encoding or "utf-8", "replace"))
            paragraphs = [paragraph for block in blocks for paragraph in unwrapped(block.splitlines())]
        else:
            page = Page(body, response.charset_encoding)
            said += page.meta("robots") + page.meta(NAME)
            if "nofollow" not in directives(said):
                self._follow(visit.address, page.links(), base=resolved(visit.address, page.base))
            paragraphs = page.paragraphs()
        return [] if directives(said) & {"noindex", "noai"} else paragraphs

    def _read_sitemap(self, address: URL, body: bytes) -> None:
        for _, element in iterparse(BytesIO(body.lstrip())):
            name = element.tag.rpartition("}")[2]
            if name in ("url", "sitemap"):
                self._follow(address, [element.findtext("{*}loc", "")], are_sitemaps=name == "sitemap")
                element.clear()

    def _follow(self, here: URL, links: Iterable[str], *, base: URL | None = None, are_sitemaps: bool = False) -> None:
        for link in dict.fromkeys(links):
            address = self._site.own(resolved(base or here, link))
            if address and (are_sitemaps or (self._site.is_below_start(address) and not _NO_PAGE.search(address.path))):
                # Only a redirect moves the crawl to www or to HTTPS, so a link cannot send it to a name that is dead.
                self.frontier.add(Visit(address.copy_with(scheme=here.scheme, host=here.host), are_sitemaps))
