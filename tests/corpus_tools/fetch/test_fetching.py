import gzip
import json
import re
import time
from collections import Counter

import pytest

import corpus_tools
from corpus_tools.fetch import client
from srstylo import SrstyloError, SrstyloNote, read_corpus

PAGE = "<html><p>Tekst.</p></html>"


@pytest.fixture
def fetch(site, tmp_path):
    """Fetch from a path on the site, or from a sitemap of the given pages."""

    def run(start, **options):
        if isinstance(start, dict):
            site.pages |= start | {"/map.xml": site.sitemap(start)}
            start = "/map.xml"
        return corpus_tools.fetch(site.url + start, tmp_path / "pages", **{"delay": 0} | options)

    return run


def reasons(result):
    return {item.source.rpartition("/")[2]: item.reason for item in result.left_out}


def moved(url):
    return 301, {"Location": url}, ""


def test_a_bare_address_leads_through_robots_to_nested_and_packed_sitemaps(site, fetch):
    site.pages = {
        "/robots.txt": f"User-agent: srstylo\nDisallow: /*tajno\nSitemap: {site.url}/index.xml",
        "/index.xml": site.sitemap(["/1.xml.gz", "/index.xml"], "sitemap"),
        "/1.xml.gz": gzip.compress(site.sitemap(["/a", "/b/tajno", "/a#top", "/c"]).encode()),
        "/a": PAGE,
        "/c": moved("/tajno"),
    }
    result = fetch("")
    assert site.asked == ["/robots.txt", "/index.xml", "/1.xml.gz", "/a", "/c"]
    assert reasons(result) == dict.fromkeys(["tajno", "c"], "forbidden by robots.txt")
    assert all(agent.startswith("srstylo/") for agent in site.agents)


def test_feeds_are_followed_page_by_page(site, fetch):
    rss = "<rss><channel><generator>wordpress.org</generator>"
    rss += "<item><link>/{}</link></item></channel></rss>"
    atom = '<feed xmlns="http://www.w3.org/2005/Atom"><link rel="next" href="/atom2"/><entry>'
    atom += '<link rel="replies" href="/x"/><link href="/{}"/></entry></feed>'
    site.pages = {f"/{name}": PAGE for name in "abcd"} | {
        "/rubrika/": '<html><link rel="alternate" type="application/rss+xml" href="/feed/"></html>',
        "/feed/": rss.format("a"),
        "/feed/?paged=2": rss.format("b"),
        "/atom": atom.format("c"),
        "/atom2": atom.format("d"),
    }
    for start in "/rubrika/", "/atom":
        result = fetch(start)
        assert (result.fetched, result.left_out) == (2, [])


def test_the_wordpress_api_gives_posts_that_build_reads(site, fetch, prose, tmp_path):
    for n, query in enumerate(["", "&page=2"]):
        post = {"link": f"{site.url}/{n}", "content": {"rendered": prose(n)}}
        reply = 200, {"X-WP-TotalPages": 2}, json.dumps([post])
        site.pages[f"/wp-json/wp/v2/posts?per_page=100&_embed=1{query}"] = reply
    fetch("/wp-json/")
    corpus_tools.build(tmp_path / "pages", output=tmp_path / "out.jsonl")
    assert read_corpus(tmp_path / "out.jsonl").texts == [prose(0), prose(1)]
    assert len(site.asked) == 3


def test_a_list_of_addresses_gives_files_that_windows_can_hold(site, tmp_path):
    paths = ["/con", "/CON", "/a?b=*:|", "/%D0%82%D0%B0%D0%BA", "/..%2f..%2fx", "/" + "d" * 400]
    site.pages = dict.fromkeys([*paths, "/a?b=*:%7C", "/..%2F..%2Fx"], PAGE)
    lines = ["adresa", "# " + site.url, *(site.url + path for path in paths)]
    (tmp_path / "list.txt").write_text("\r\n".join(lines), "utf-16")
    corpus_tools.fetch(tmp_path / "list.txt", tmp_path / "pages", delay=0)
    names = [path.name for path in (tmp_path / "pages").iterdir()]
    assert len(names) == len(paths)
    assert all(re.fullmatch(r"[a-z0-9-]{14,80}\.html", name) for name in names)


def test_nothing_leads_off_the_site(site, other_site, fetch):
    away = other_site.url
    disguised = f"http://{site.url[7:]}@{away[7:]}/d"
    site.pages = {
        "/index.xml": site.sitemap([f"{away}/map.xml", "/moved.xml", "/map.xml"], "sitemap"),
        "/moved.xml": moved(f"{away}/e"),
        "/map.xml": f'<!DOCTYPE x [<!ENTITY e SYSTEM "{away}/entity">]>'
        + site.sitemap(["/a", f"{away}/b", "/c", disguised, "/&e;"]),
        "/a": PAGE,
        "/c": moved(f"//{away[7:]}/c"),
    }
    result = fetch("/index.xml")
    off = {name for name, reason in reasons(result).items() if reason == "off the site"}
    assert (off, other_site.asked) == ({"map.xml", "moved.xml", "b", "c", "d"}, [])


@pytest.mark.parametrize("answer", ["fails", "leaves"])
def test_without_its_rules_a_site_is_left_alone(site, other_site, fetch, answer):
    site.pages["/robots.txt"] = (503, {}, "") if answer == "fails" else moved(other_site.url)
    with pytest.raises(SrstyloError, match="rules are unknown"):
        fetch({"/a": PAGE})
    assert (set(site.asked), other_site.asked) == ({"/robots.txt"}, [])


def test_pauses_follow_crawl_delay_and_retry_after(site, fetch, monkeypatch):
    pauses = []
    monkeypatch.setattr(client, "sleep", pauses.append)
    monkeypatch.setattr(client, "monotonic", lambda: sum(pauses))
    site.pages["/robots.txt"] = "User-agent: *\nCrawl-delay: 5"
    with pytest.warns(SrstyloNote, match="5 seconds"):
        result = fetch({"/a": [(429, {"Retry-After": 120}, ""), PAGE], "/b": PAGE}, delay=1)
    assert (result.fetched, pauses) == (2, [0, 5, 5, 120, 5])


def test_a_long_pause_ends_the_run(fetch):
    with pytest.raises(SrstyloError, match="pause of 60 minutes"):
        fetch({"/a": (429, {"Retry-After": 3600}, "")})


def test_size_and_time_are_bounded(fetch, monkeypatch):
    def drip(handler):
        for byte in b"HTTP/1.1 200 OK\r\nX: " + b"x" * 100:
            handler.wfile.write(bytes([byte]))
            time.sleep(0.05)

    monkeypatch.setattr(client, "TIMEOUT", 2)
    packed = 200, {"Content-Encoding": "gzip"}, gzip.compress(b" " * 21_000_000, 1)
    cut = 200, {"Content-Length": 999}, PAGE
    pdf = 200, {"Content-Type": "application/pdf"}, "%PDF"
    pages = {"/a": PAGE, "/big": packed, "/slow": drip, "/cut": cut, "/pdf": pdf}
    assert reasons(fetch(pages | {"/loop": moved("/loop")})) == {
        "big": "too large",
        "slow": "failed",
        "cut": "failed",
        "pdf": "not a page",
        "loop": "failed",
    }


def test_an_interrupted_run_goes_on_with_nothing_lost_or_fetched_twice(site, fetch, monkeypatch):
    pages = {"/a": PAGE, "/dead": (404, {}, ""), "/old": moved("/b"), "/b": PAGE}
    pages |= {"/busy": [*[(500, {}, "")] * 4, PAGE], "/c": PAGE, "/d": PAGE}

    def interrupt(_):
        if "/c" in site.asked:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(client, "sleep", interrupt)
        fetch(pages)
    result = fetch("/map.xml")
    assert (result.fetched, result.fetched_before) == (2, 3)
    assert reasons(result) == {"dead": "dead link", "b": "duplicate"}
    twice = {path for path, times in Counter(site.asked).items() if times > 1}
    assert twice == {"/robots.txt", "/map.xml", "/busy"}


def test_match_and_limit(site, fetch):
    pages = dict.fromkeys(["/sport/a", "/svet/b", "/svet/c", "/svet/d"], PAGE)
    fetch(pages, match="/svet/", limit=2)
    assert site.asked[2:] == ["/svet/b", "/svet/c"]


def test_a_wrong_address_is_one_line(site, cli, tmp_path):
    run = cli("corpus", "fetch", f"{site.url}/map.xml", "-o", tmp_path / "pages", "--delay", 0)
    assert "no article to fetch" in run.error
    assert "404" in run.error
    assert not (tmp_path / "pages").exists()


@pytest.mark.parametrize(
    "saved",
    [
        "{0}/a,1\n{0}/b",
        'url,naslov\n"{0}/a,1",Prvi\n{0}/b,Drugi',
        "{0}/a,1;Prvi čas;1\r\n{0}/b;Drugi;2",
        "Prvi, pa drugi\t{0}/a,1\nDrugi\t{0}/b\tx",
    ],
)
def test_addresses_in_a_spreadsheet(site, tmp_path, saved):
    site.pages |= {"/a,1": "<p>A</p>", "/b": "<p>B</p>"}
    (tmp_path / "list.csv").write_text(saved.format(site.url), "utf-8")
    assert corpus_tools.fetch(tmp_path / "list.csv", tmp_path / "pages", delay=0).fetched == 2


@pytest.mark.parametrize("agent", ["robots", "research", "sr", "srstylo-news"])
def test_only_our_own_product_token_picks_a_group(site, fetch, agent):
    site.pages["/robots.txt"] = f"User-agent: *\nDisallow: /b\n\nUser-agent: {agent}\nDisallow: /a"
    assert reasons(fetch({"/a": PAGE, "/b": PAGE})) == {"b": "forbidden by robots.txt"}


@pytest.mark.parametrize(
    "listing",
    [
        "<rss><channel><title>A&nbsp;B</title><item><link>/v/?a=b&amp;id=1</link></item></channel></rss>",
        "<urlset><url><loc>/v/?a=b&id=1</loc></url></urlset>",
        "<rss><item><title>A & B</title><link><![CDATA[/v/?a=b&id=1]]></link></item></rss>",
        "<rss><item><guid>/v/?a=b&amp;id=1</guid></item>"
        '<item><guid isPermaLink="false">/x</guid></item></rss>',
        '<feed xml:base="/x/"><entry xml:base="../v/"><link href="?a=b&amp;id=1"/></entry></feed>',
    ],
)
def test_listings_as_sites_write_them(site, fetch, listing):
    site.pages = {"/feed": listing, "/v/?a=b&id=1": PAGE}
    result = fetch("/feed")
    assert (result.fetched, result.left_out) == (1, [])


def test_wordpress_keeps_a_repeated_filter_and_a_hidden_authors_number(
    site, fetch, prose, tmp_path
):
    post = {"link": f"{site.url}/a", "author": 5, "content": {"rendered": prose(1)}}
    post["_embedded"] = {"author": [{"code": "rest_user_invalid_id"}]}
    asked = "/wp-json/wp/v2/posts?per_page=100&_embed=1&author%5B%5D=3&author%5B%5D=5"
    site.pages[asked] = 200, {"X-WP-TotalPages": 1}, json.dumps([post])
    with pytest.warns(SrstyloNote, match="hides its authors"):
        fetch("/wp-json/wp/v2/posts?author[]=3&author[]=5")
    with pytest.warns(SrstyloNote, match="hides its authors"):
        aliases = {"user 5": "Ana Anić"}
        corpus_tools.build(tmp_path / "pages", output=tmp_path / "out.jsonl", aliases=aliases)
    [document] = read_corpus(tmp_path / "out.jsonl")
    assert (document.author, document.fields["author_id"]) == ("Ana Anić", 5)


@pytest.mark.parametrize(
    "reply",
    [
        "",
        "<html><title>Just a moment...</title><p>Checking your browser.</p></html>",
        "<html><h1>Потврдите да нисте робот</h1></html>",
        "<html><script>document.cookie = 'a=1'; location.reload()</script></html>",
        (200, {"Content-Encoding": "gzip"}, gzip.compress(PAGE.encode() * 99)[:-12]),
    ],
)
def test_what_is_no_page_is_asked_for_again(site, fetch, reply):
    assert reasons(fetch({"/a": PAGE, "/b": reply})) == {"b": "failed"}
    result = fetch({"/a": PAGE, "/b": PAGE})
    assert (result.fetched, result.fetched_before) == (1, 1)


def test_every_address_that_leads_to_one_page_is_accounted_for(site, fetch):
    site.pages["/home"] = PAGE
    for _ in range(2):
        result = fetch({f"/{n}": moved("/home") for n in range(5)})
        assert result.fetched + result.fetched_before == 1
        assert reasons(result) == dict.fromkeys("1234", "duplicate")


def test_the_servers_charset_outweighs_the_pages_in_new_folders_and_old(fetch, prose, tmp_path):
    text = f"Đak čuva žito i ćošak. {prose(1, 9)}"
    content = f'<meta charset="utf-8"><h1>Naslov</h1><p>{text}</p>'.encode("cp1250")
    fetch({"/a": (200, {"Content-Type": "text/html; charset=windows-1250"}, content)})
    (tmp_path / "old.html").write_bytes(
        content + b"\n<!-- saved from url=(0015)http://a.test/a -->\n"
    )
    for source in "pages", "old.html":
        corpus_tools.build(tmp_path / source, output=tmp_path / "out.jsonl")
        assert read_corpus(tmp_path / "out.jsonl").texts == [text]


def test_a_challenge_that_an_earlier_release_saved_is_replaced(fetch, tmp_path):
    fetch({"/a": PAGE})
    [saved] = (tmp_path / "pages").iterdir()
    saved.write_text("<title>Just a moment...</title>")
    assert fetch({"/a": PAGE}).fetched == 1
    assert saved.read_text().startswith(PAGE)
