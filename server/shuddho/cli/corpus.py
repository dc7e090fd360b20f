"""Collect clean sentences of one language from web sites, Leipzig archives, Wikipedia dumps and folders."""

import argparse
import math
import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from shuddho import ShuddhoError, __version__
from shuddho.cli.engine import use_one_blas_thread
from shuddho.cli.terminal import EXIT_CLEAN, EXIT_TROUBLE, Troubles, counted, printable, whole_number
from shuddho.cli.training import train_extra

if TYPE_CHECKING:
    from spell_engine.training.corpus.collection import Collection
    from spell_engine.training.corpus.web.site import Site

_ADDRESS = re.compile(r"[a-z]{2,}://", re.IGNORECASE)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("sources", nargs="+", metavar="SOURCE", help="a web site's address, a file or a folder")
    parser.add_argument(
        "-o", "--output", type=Path, required=True, metavar="FILE", help="the .txt file that new sentences are added to"
    )
    wanted = parser.add_mutually_exclusive_group(required=True)
    wanted.add_argument("--language", metavar="CODE", help="a built-in language, or a language's folder")
    wanted.add_argument("--script", metavar="NAME", help="the script of a new language, as latin, cyrillic or tamil")
    parser.add_argument(
        "--without", action="append", default=[], metavar="CODE", help="leave out this language, which has a pack"
    )
    web = parser.add_argument_group("web sites")
    web.add_argument("--below", action="store_true", help="fetch only the pages at or below the address's path")
    web.add_argument("--delay", type=_amount, default=2, metavar="SECONDS", help="between requests (default: 2)")
    web.add_argument("--max-pages", type=whole_number, default=1000, metavar="N", help="over all runs (default: 1000)")
    web.add_argument(
        "--max-minutes", type=_positive, default=60, metavar="N", help="for a site, in a run (default: 60)"
    )
    web.add_argument("--max-megabytes", type=_positive, default=10, metavar="N", help="of one page (default: 10)")
    web.add_argument("--timeout", type=_positive, default=30, metavar="SECONDS", help="for one page (default: 30)")
    web.add_argument("--contact", type=_contact, metavar="ADDRESS", help="yours, for the site's owner to see")


def run(arguments: argparse.Namespace) -> int:
    use_one_blas_thread()
    with train_extra("corpus"):
        from spell_engine.training.corpus import collection, sieve, sources
        from spell_engine.training.corpus.web import crawler  # noqa: F401 (a missing library is better met now)
        from spell_engine.training.corpus.web.site import Site

    troubles = Troubles("collect")
    addresses = list(filter(_ADDRESS.match, arguments.sources))
    sites = [Site(address, below=arguments.below) for address in addresses]
    paths = [Path(source) for source in arguments.sources if source not in addresses]
    files = [file for path in paths for file in sources.files_at(path, arguments.output, troubles.note)]
    is_new = arguments.script is not None
    language = sieve.language_of_script(arguments.script) if is_new else sieve.language_named(arguments.language)
    wanted = sieve.Sieve(language, list(map(sieve.language_named, arguments.without)))
    with collection.opened(arguments.output, wanted) as collected:
        _read(files, collected, troubles)
        for site in sites:
            _crawl(site, arguments, collected, troubles)

    left_out = [
        f"{count:,} {fate.value}" for fate, count in collected.fates.most_common() if fate is not fate.NEW and count
    ]
    held = f"{counted(collected.sentences, 'sentence')} and {counted(collected.words, 'word')}"
    print(printable(f"Added {counted(collected.fates[sieve.Fate.NEW], 'sentence')}. {arguments.output} has {held}."))
    if left_out:
        print(f"Left out: {'; '.join(left_out)}.")
    if not collected.sentences and not troubles:
        raise ShuddhoError(f"found no sentence in {arguments.script or language.name}")
    return EXIT_TROUBLE if troubles else EXIT_CLEAN


def _read(files: list[Path], collected: Collection, troubles: Troubles) -> None:
    from tqdm import tqdm

    from spell_engine.training.corpus.sources import read_file

    with tqdm(files, unit="file", leave=False, disable=None if files else True) as progress:
        for file in progress:
            try:
                for _ in read_file(file, collected):
                    progress.set_postfix_str(counted(collected.sentences, "sentence"))
            except ShuddhoError as error:
                with tqdm.external_write_mode(sys.stderr):
                    troubles.note(error)


def _crawl(site: Site, arguments: argparse.Namespace, collected: Collection, troubles: Troubles) -> None:
    from tqdm import tqdm

    from spell_engine.training.corpus.web.crawler import Crawler
    from spell_engine.training.corpus.web.fetcher import Fetcher, Limits, connected
    from spell_engine.training.corpus.web.frontier import State

    def say(message: str) -> None:
        tqdm.write(printable(message), sys.stderr)

    page_bytes, seconds = round(arguments.max_megabytes * 1e6), arguments.max_minutes * 60
    limits = Limits(arguments.delay, arguments.max_pages, page_bytes, arguments.timeout, seconds)
    contact = f"; {arguments.contact}" if arguments.contact else ""
    with connected(f"shuddho/{__version__} (collects text to train a spell checker{contact})") as connection:
        crawler = Crawler(site, limits, collected, Fetcher(*connection, limits, collected, site.host, say), say)
        with tqdm(total=limits.pages, initial=crawler.fetched, unit="page", leave=False, disable=None) as progress:
            for _ in crawler.crawl():
                progress.set_postfix_str(counted(collected.sentences, "sentence"), refresh=False)
                progress.update(crawler.fetched - progress.n)
    waiting, forbidden, failed = map(crawler.frontier.count, (State.WAITING, State.FORBIDDEN, State.FAILED))
    counts = {"forbidden by robots.txt": forbidden, "failed": failed, "still to fetch": waiting}
    others = "".join(f", {count:,} {what}" for what, count in counts.items() if count)
    print(printable(f"{site.start}: {counted(crawler.fetched, 'page')} fetched{others}."))
    if crawler.stopped_because:
        print(f"The crawl stopped because {crawler.stopped_because}. It goes on from there when it is run again.")
    if crawler.is_shut_out or (not crawler.fetched and (failed or forbidden)):
        troubles.note(f"cannot collect from {site.start} now")


def _amount(text: str) -> float:
    if not re.fullmatch(r"\d*\.?\d+", text) or not math.isfinite(float(text) * 1e6):
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of 0 or more")
    return float(text)


def _positive(text: str) -> float:
    if not _amount(text):
        raise argparse.ArgumentTypeError("it has to be more than 0")
    return float(text)


def _contact(text: str) -> str:
    if not (text.isascii() and text.isprintable()):
        raise argparse.ArgumentTypeError("an HTTP header takes only printable ASCII")
    return text
