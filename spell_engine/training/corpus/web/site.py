"""Which addresses belong to a site. The parser that decides is the one that makes the requests."""

import re
from urllib.parse import unquote

from httpx import URL, InvalidURL

from spell_engine.errors import ShuddhoError

_LONGEST_ADDRESS = 2000
_TRACKING = re.compile(rb"utm_\w+=|fbclid=|gclid=")
# A server reads these as . and .., so robots.txt and the path's prefix have to be asked about the result.
_ESCAPED_DOT = re.compile("%2e", re.IGNORECASE)
_IGNORED_IN_LINKS = re.compile(r"[\t\r\n]")


class Site:
    """One host, with and without www, on one port. The standard ports of HTTP and HTTPS count as one."""

    def __init__(self, address: str, *, below: bool = False) -> None:
        start = resolved(URL(), address)
        if start is None or not start.host or start.scheme not in ("http", "https"):
            raise ShuddhoError(f"{address} is not the address of a web site")
        if start.userinfo:
            raise ShuddhoError(f"the address on {start.host} holds a user name; only public pages are collected")
        self.start, self._prefix = start, start.path.rstrip("/") if below else ""
        self.host = f"{_host(start)}:{start.port}" if start.port else _host(start)
        self.name = self.host + self._prefix

    def own(self, address: URL | None) -> URL | None:
        """None for another site's. On a site that was named with HTTPS, plain HTTP is never used."""
        start = self.start
        if address is None or address.userinfo or (_host(address), address.port) != (_host(start), start.port):
            return None
        if address.scheme == start.scheme:
            return address
        return address.copy_with(scheme="https") if not start.port and address.scheme in ("http", "https") else None

    def is_below_start(self, address: URL) -> bool:
        return f"{address.path}/".startswith(f"{self._prefix}/")


def resolved(base: URL, link: str) -> URL | None:
    """Without its fragment and the parameters that only track visitors. None if it is no address."""
    try:
        address = base.join(URL(_ESCAPED_DOT.sub(".", _IGNORED_IN_LINKS.sub("", link).strip())))
        query = b"&".join(part for part in address.query.split(b"&") if not _TRACKING.match(part))
        address = address.copy_with(fragment=None, query=query or None)
        is_usable = address.host is not None and len(str(address)) <= _LONGEST_ADDRESS and (address.port or 0) < 2**16
    except InvalidURL, ValueError:
        return None
    return address if is_usable else None


def page_of(address: URL) -> str:
    """The same for all the addresses of one page on a site."""
    return unquote(address.raw_path.decode(), "latin-1")


def _host(address: URL) -> str:
    return address.raw_host.decode().removeprefix("www.")
