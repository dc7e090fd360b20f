import gzip
import subprocess
import threading
from itertools import pairwise

import pytest
from httpx import URL
from hypothesis import given
from hypothesis import strategies as st

from lsp_client import SHUDDHO
from shuddho import __version__
from spell_engine.training.corpus.web.site import Site, resolved


def says(name):
    return f"This is the {name} page."


def page(name, *links, head=""):
    return f"<head>{head}</head><p>{says(name)}</p>" + "".join(f'<a href="{link}">more</a>' for link in links)


def moved(location, status=302):
    return status, {"Location": location}, ""


def sitemap(kind, *addresses):
    entries = "".join(f"<{kind}><loc> {address} </loc></{kind}>" for address in addresses)
    return f'<set xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</set>'


def test_each_page_is_fetched_once_under_an_honest_name(serve, collect):
    links = ["a", "/a#part", "./b/../a?utm_source=x", "b/", "খবর", "%e0%a6%96%e0%a6%ac%e0%a6%b0", "x.jpg", "gone"]
    site = serve(
        {
            "/": page("first", *links, "mailto:a@b", "javascript:go()", "http://[", "/note"),
            "/a": page("second", "/"),
            "/b/": page("third", "c", head='<base href="/d/">'),
            "/d/c": page("last"),
            "/%E0%A6%96%E0%A6%AC%E0%A6%B0": page("news"),
            "/note": (200, {"Content-Type": "text/plain"}, "This is the\r\nplain page."),
        }
    )
    status, lines, _ = collect(site.url, "--contact", "me@example.org")
    assert (status, lines) == (0, list(map(says, ["first", "second", "third", "news", "plain", "last"])))
    assert sorted(site.asked) == sorted([*site.pages, "/robots.txt", "/gone"])
    assert {headers["User-Agent"] for headers in site.headers} == {
        f"shuddho/{__version__} (collects text to train a spell checker; me@example.org)"
    }
    site.asked.clear()
    assert (collect(site.url)[:2], site.asked) == ((0, lines), [])


def test_nothing_leads_to_another_site(serve, collect):
    other, site = serve({"/": page("other")}), serve({})
    here, there = site.url.removeprefix("http://"), other.url.removeprefix("http://")
    away = [other.url, f"//{there}/", f"http://{here}@{there}/", f"http://{here}\\@{there}/", f"http://me@{here}/in"]
    site.pages |= {f"/{number}": moved(address) for number, address in enumerate(away)}
    site.pages |= {
        "/robots.txt": f"Sitemap: {other.url}/map.xml\nSitemap: {site.url}/map.xml\nSitemap: {site.url}/moved.xml",
        "/map.xml": sitemap("url", other.url),
        "/moved.xml": moved(other.url),
        "/": page("first", *away, *range(len(away)), "/twice", "/based", "/refresh"),
        "/twice": moved("/again"),
        "/again": moved(other.url, 308),
        "/based": page("first", "/there", head=f'<base href="{other.url}">'),
        "/refresh": page("first", head=f'<meta http-equiv="refresh" content="0; url={other.url}">'),
    }
    status, lines, said = collect(site.url)
    assert (status, lines, other.asked) == (0, [says("first")], [])
    assert sorted(site.asked) == sorted(site.pages)
    assert f"/again redirects to {other.url}, which is outside the site" in said


@pytest.mark.parametrize("path", ["/", "/robots.txt"])
def test_a_site_that_has_moved_is_named_and_not_followed(serve, collect, path):
    other = serve({})
    status, _, said = collect(serve({"/": page("first"), path: moved(other.url)}).url)
    assert (status, other.asked, f"redirects to {other.url}" in said) == (2, [], True)


@pytest.mark.parametrize(
    ("start", "link", "expected"),
    [
        ("http://a.test", "https://WWW.a.test:443/x", "https://www.a.test/x"),
        ("https://www.a.test", "http://a.test:80/x", "https://a.test/x"),
        ("https://খবর.test", "/x", "https://খবর.test/x"),
        ("https://a.test", "/open/%2E%2e/shut", "https://a.test/shut"),
        ("https://a.test", "https://blog.a.test/", None),
        ("https://a.test", "https://a.test.b.test/", None),
        ("https://a.test", "https://wwwa.test/", None),
        ("https://a.test", "https://a.test:8443/", None),
        ("https://a.test", "https://a.test:80/", None),
        ("https://a.test", "ftp://a.test/", None),
        ("http://a.test:8000", "https://a.test:8000/", None),
    ],
)
def test_what_counts_as_the_same_site(start, link, expected):
    site = Site(start)
    assert site.own(resolved(site.start, link)) == (expected and URL(expected))


@given(
    st.lists(st.sampled_from([*"/\\@:.#?[]% \té", "//", "http:", "https://", "a.test", "b.test", "www.", "81", "xn--"]))
)
def test_no_link_resolves_to_another_host_or_port(parts):
    site = Site("https://a.test/x/")
    if address := site.own(resolved(site.start, "".join(parts))):
        assert str(address.join("/")) in ("https://a.test/", "https://www.a.test/")


def test_redirects_obey_robots_and_end(serve, collect):
    site = serve({f"/hop{number}": moved(f"/hop{number + 1}") for number in range(9)})
    site.pages |= {
        "/robots.txt": moved("/rules"),
        "/rules": "User-agent: *\nDisallow: /shut",
        "/": [moved("/"), page("first", "/door", "/ring", "/hop0", "/old", "/odd")],
        "/door": moved("/shut"),
        "/ring": moved("/ring"),
        "/old": moved("new", 301),
        "/odd": moved("mailto:me"),
        "/new": page("new"),
    }
    assert collect(site.url)[:2] == (0, [says("first"), says("new")])
    assert ("/shut" in site.asked, site.asked.count("/ring"), "/hop6" in site.asked) == (False, 6, False)


def test_below_keeps_to_a_path(serve, collect):
    site = serve({"/bn": page("first", "/", "/bn/a", "/bnx", "/bn/up"), "/bn/a": page("next"), "/bn/up": moved("/")})
    assert collect(f"{site.url}/bn", "--below")[1] == [says("first"), says("next")]
    assert site.asked == ["/robots.txt", "/bn", "/bn/a", "/bn/up"]


def test_sitemaps_find_pages_that_no_link_does(serve, collect):
    site = serve({"/": page("first"), "/lost": page("lost"), "/broken.xml": "<set"})
    site.pages["/robots.txt"] = f"Sitemap: {site.url}/broken.xml\nSitemap: {site.url}/index.xml"
    site.pages["/index.xml"] = sitemap("sitemap", f"{site.url}/map.xml.gz")
    site.pages["/map.xml.gz"] = (200, {}, gzip.compress(sitemap("url", f"{site.url}/lost").encode()))
    assert collect(site.url)[:2] == (0, [says("first"), says("lost")])


def test_robots_rules_by_the_longest_match_in_our_own_group(serve, collect):
    rules = "\ufeffUser-agent: Shuddho\r\nDisallow: /a\r\nAllow: /a/open\r\nDisallow: /*.php$\r\nDisallow: /*?id=\r\n"
    rules += (
        "Disallow: /tie\nAllow: /tie\nDisallow: /খ\n\nUser-agent: *\nDisallow: /\n\nUser-agent: shuddho\nDisallow: /z"
    )
    links = ["/a", "/a/shut", "/a/open/x", "/b/x.php", "/b/x.php5", "/c?id=1", "/tie", "/খবর", "/z", "/A"]
    site = serve({"/robots.txt": rules, "/": page("first", *links)})
    assert "6 forbidden by robots.txt" in collect(site.url)[2]
    assert site.asked == ["/robots.txt", "/", "/a/open/x", "/b/x.php5", "/tie", "/A"]


@pytest.mark.parametrize(("code", "is_open"), [(404, True), (403, True), (429, False), (500, False), (503, False)])
def test_robots_that_is_missing_allows_all_and_one_that_fails_allows_nothing(serve, collect, code, is_open):
    site = serve({"/robots.txt": (code, {}, "User-agent: *\nDisallow: /"), "/": page("first")})
    assert (collect(site.url)[0], "/" in site.asked) == (0 if is_open else 2, is_open)
    del site.pages["/robots.txt"]
    assert collect(site.url)[:2] == (0, [says("first")])


def test_a_huge_robots_file_still_counts(serve, collect):
    site = serve({"/robots.txt": "User-agent: *\nDisallow: /\n" + "# padding\n" * 100_000, "/": page("first")})
    status, _, said = collect(site.url)
    assert (status, site.asked, "robots.txt forbids" in said) == (2, ["/robots.txt"], True)


@pytest.mark.parametrize(
    ("meta", "header", "is_read", "is_followed"),
    [
        ('name="ROBOTS" content="NoIndex"', "", False, True),
        ('name="shuddho" content="index, nofollow"', "", True, False),
        ('name="robots" content="none"', "", False, False),
        ('name="robots" content="max-image-preview:none"', "", True, True),
        ('name="otherbot" content="none"', "otherbot: noindex, nofollow", True, True),
        ("", "max-snippet: 20, noindex", False, True),
        ("", "otherbot: noindex, shuddho: nofollow", True, False),
    ],
)
def test_a_page_has_its_own_say(serve, collect, meta, header, is_read, is_followed):
    html = page("first", "/a", head=f"<meta {meta}>") + '<a rel="ugc nofollow" href="/b">more</a>'
    site = serve({"/": (200, {"X-Robots-Tag": header}, html)})
    assert (collect(site.url)[1], site.asked[2:]) == ([says("first")] * is_read, ["/a"] * is_followed)


@pytest.mark.parametrize(("rules", "delay"), [("", "0.2"), ("User-agent: *\nCrawl-delay: 0.2", "0")])
def test_requests_keep_their_distance(serve, collect, rules, delay):
    site = serve({"/robots.txt": rules, "/": moved("/a"), "/a": page("first")})
    collect(site.url, "--delay", delay)
    assert [later - earlier >= 0.19 for earlier, later in pairwise(site.times)] == [True, True]


@pytest.mark.parametrize(
    "headers",
    [{"Retry-After": "1"}, {"Retry-After": "Sun, 06 Nov 1994 08:49:38 GMT", "Date": "Sun Nov  6 08:49:37 1994"}],
)
def test_retry_after_is_waited_out(serve, collect, headers):
    site = serve({"/": [(429, headers, ""), page("first")]})
    assert collect(site.url)[:2] == (0, [says("first")])
    assert site.times[2] - site.times[1] >= 0.99


@pytest.mark.parametrize("until", ["7200", "9" * 400, "Fri, 31 Dec 9999 23:59:59 GMT"])
def test_a_long_retry_after_ends_the_run_and_binds_the_next(serve, collect, until):
    site = serve({"/": page("first", "/a"), "/a": [(503, {"Retry-After": until}, ""), page("next")]})
    for _ in range(2):
        assert "the site takes no request for" in collect(site.url)[2]
        assert site.asked == ["/robots.txt", "/", "/a"]


def test_pages_that_fail_are_tried_in_the_next_run(serve, collect):
    site = serve({"/": page("first", *"abcdefg"), "/g": page("last")} | {f"/{name}": (500, {}, "") for name in "abcde"})
    status, lines, said = collect(site.url)
    assert (status, lines, "5 pages in a row failed" in said) == (2, [says("first")], True)
    site.pages["/a"] = page("mended")
    assert collect(site.url)[:2] == (0, [says("first"), says("last"), says("mended")])


def test_the_page_limit_holds_over_runs(serve, collect):
    site = serve({f"/{number}": page(number, number + 1) for number in range(9)})
    assert [len(collect(f"{site.url}/0", "--max-pages", most)[1]) for most in "224"] == [2, 2, 4]
    assert site.asked == ["/robots.txt", "/0", "/1", "/robots.txt", "/2", "/3"]


def endless(start, piece, pause):
    def answer(handler):
        handler.wfile.write(start)
        while not threading.Event().wait(pause):
            handler.wfile.write(piece)

    return answer


HEADERS = b"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n"
GZIP = {"Content-Encoding": "gzip"}


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        (endless(HEADERS, b"<p>There is more to come." * 1000, 0), "larger than the limit"),
        ((200, GZIP, gzip.compress(b"<p>There is more to come." * 400_000)), "larger than the limit"),
        ((200, {}, "<div>" * 100_001), "more than the limit of 100,000 tags"),
        (endless(HEADERS, b" ", 0.02), "no whole answer came within 0.5 seconds"),
        (endless(b"HTTP/1.0 200 OK\r\nX: ", b"x", 0.02), "no whole answer came within 0.5 seconds"),
        ((200, GZIP, gzip.compress(page("cut").encode())[:-9]), "1 failed"),
        ((200, {"Content-Length": "999"}, page("cut")), "1 failed"),
        (endless(HEADERS.replace(b"text/html", b"video/mp4"), b" ", 0.02), "3 pages fetched"),
    ],
    ids=["endless", "packed", "nested", "slow-body", "slow-headers", "cut-gzip", "cut", "video"],
)
def test_a_bad_page_costs_only_itself(serve, collect, bad, message):
    site = serve({"/": page("first", "a", "b"), "/a": bad, "/b": (200, GZIP, gzip.compress(page("last").encode()))})
    status, lines, said = collect(site.url, "--max-megabytes", "1", "--timeout", "0.5" if "whole" in message else "30")
    assert (status, lines) == (0, [says("first"), says("last")])
    assert message in said


def test_the_time_limit_cuts_a_slow_page_short_and_keeps_it(serve, collect):
    site = serve({"/": [endless(HEADERS, b" ", 0.02), page("first")]})
    assert "the limit of --max-minutes" in collect(site.url, "--max-minutes", "0.02", "--timeout", "9999")[2]
    assert collect(site.url)[:2] == (0, [says("first")])


@pytest.mark.parametrize(
    ("kind", "head"), [("text/html; charset=windows-1251", ""), ("text/html; charset=hex", "<meta charset=cp1251>")]
)
def test_pages_in_other_encodings(serve, collect, kind, head):
    site = serve({"/": (200, {"Content-Type": kind}, f"{head}<p>Кошка пьёт молоко.".encode("cp1251"))})
    assert collect(site.url, wanted=["--script", "cyrillic"])[1] == ["Кошка пьёт молоко."]


def test_a_killed_crawl_goes_on_where_it_was(serve, collect, tmp_path):
    reached, killed = threading.Event(), threading.Event()

    def hang(handler):
        reached.set()
        killed.wait(60)

    site = serve({f"/{number}": page(number, 2 * number, 2 * number + 1) + page("same") for number in range(1, 16)})
    site.pages["/6"] = [hang, site.pages["/6"]]
    command = [*SHUDDHO, "corpus", f"{site.url}/1", "--output", "out.txt", "--language", "en", "--delay", "0"]
    with subprocess.Popen(command, cwd=tmp_path) as process:
        assert reached.wait(60)
        status, _, said = collect(site.url)
        process.kill()
    killed.set()
    assert (status, "another run is adding to it" in said) == (2, True)
    assert collect(f"{site.url}/1")[:2] == (0, list(map(says, [1, "same", *range(2, 16)])))
    assert sorted(site.asked) == sorted([*(f"/{number}" for number in [*range(1, 32), 6]), *["/robots.txt"] * 2])
