"""The addresses of one site, and which of them are still to be fetched. They live in the collection's record."""

import sqlite3
from enum import IntEnum
from typing import NamedTuple

from httpx import URL

from spell_engine.training.corpus.web.site import page_of

_TABLE = """
    CREATE TABLE IF NOT EXISTS addresses (
        site TEXT, page TEXT, address TEXT, is_sitemap INTEGER, redirects INTEGER, turn INTEGER, state INTEGER,
        UNIQUE (site, page)
    );
    CREATE INDEX IF NOT EXISTS waiting ON addresses (site, state, turn);
"""


class State(IntEnum):
    WAITING = 0
    FETCHED = 1
    REDIRECTED = 2
    FORBIDDEN = 3
    FAILED = 4


class Visit(NamedTuple):
    address: URL
    is_sitemap: bool = False
    redirects: int = 0
    """How many led here."""


class Frontier:
    def __init__(self, record: sqlite3.Connection, site: str) -> None:
        self._record, self._site = record, site
        record.executescript(_TABLE)
        # A server may have recovered, or changed its robots.txt. These go last, so that they hold nothing up.
        record.execute(
            "UPDATE addresses SET state = ?, turn = turn + 3 WHERE site = ? AND state IN (?, ?)",
            (State.WAITING, site, State.FORBIDDEN, State.FAILED),
        )

    def add(self, visit: Visit) -> None:
        """Unless it is known. The end of a redirect comes next, and a sitemap when the links have run out."""
        turn = 0 if visit.redirects else 2 if visit.is_sitemap else 1
        self._record.execute(
            "INSERT OR IGNORE INTO addresses VALUES (?, ?, ?, ?, ?, ?, ?)",
            (self._site, page_of(visit.address), str(visit.address), *visit[1:], turn, State.WAITING),
        )

    def next(self) -> Visit | None:
        row = self._record.execute(
            "SELECT address, is_sitemap, redirects FROM addresses WHERE site = ? AND state = ? ORDER BY turn, rowid",
            (self._site, State.WAITING),
        ).fetchone()
        return Visit(URL(row[0]), bool(row[1]), row[2]) if row else None

    def settle(self, visit: Visit, state: State) -> None:
        self._record.execute(
            "UPDATE addresses SET state = ? WHERE site = ? AND page = ?", (state, self._site, page_of(visit.address))
        )

    def redirect(self, visit: Visit, address: URL) -> None:
        self.settle(visit, State.REDIRECTED)
        if page_of(address) == page_of(visit.address):
            # As to HTTPS or to www: the page is still to be had.
            self._record.execute("DELETE FROM addresses WHERE site = ? AND page = ?", (self._site, page_of(address)))
        self.add(Visit(address, visit.is_sitemap, visit.redirects + 1))

    def count(self, state: State) -> int:
        query = "SELECT count(*) FROM addresses WHERE site = ? AND state = ?"
        return int(self._record.execute(query, (self._site, state)).fetchone()[0])
