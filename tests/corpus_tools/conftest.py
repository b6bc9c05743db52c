"""Made-up prose, pages in danas.rs's two layouts, and a server on loopback to hold them."""

import itertools
import json
import os
from datetime import date, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from random import Random
from threading import Thread

import pytest

import corpus_tools
from srstylo import Document

WORDS = """vlada grad zakon reka škola most budžet stranka selo put izbori sud cena voda pruga
bolnica radnik seljak knjiga ulica pijaca zima leto godina odluka pitanje odgovor javnost ljudi
čeka gradi traži nudi menja čuva vidi plaća zove piše nova stara velika mala tiha duga važna
sutra juče opet sporo brzo retko često ovde tamo đak džep njiva ćošak šuma žito""".split()  # noqa: SIM905


def sentences(seed, count=3, habits=()):
    random = Random(seed)
    words = WORDS + list(habits) * 6
    drawn = (" ".join(random.choices(words, k=random.randint(9, 14))) for _ in range(count))
    return " ".join(f"{sentence.capitalize()}." for sentence in drawn)


@pytest.fixture(scope="session")
def prose():
    """`prose(seed)` is a paragraph that no other seed gives."""
    return sentences


@pytest.fixture(scope="session")
def column(prose):
    """An author's texts of about 650 bytes, some days apart."""

    def write(author, count, start="2020-01-01", step=7, **fields):
        days = (date.fromisoformat(start) + timedelta(step * n) for n in range(count))
        ids = {f"{author} {day} {list(fields.values())}": str(day) for day in days}
        return [Document(id, prose(id, 9), author, {"date": ids[id], **fields}) for id in ids]

    return write


@pytest.fixture(scope="session")
def sized():
    """`sized("A", 300, day=5)` has exactly 300 bytes, is unique, and is of 6 January 2020."""
    numbers = itertools.count()

    def write(author, size=100, day=None, **fields):
        id = str(next(numbers))
        dated = {} if day is None else {"date": str(date(2020, 1, 1) + timedelta(day))}
        return Document(id, "".join(Random(id).choices("aeioukt", k=size)), author, dated | fields)

    return write


def today(title, byline, date, paragraphs, section="Politika"):
    lead, *rest = (f"<p>{paragraph}</p>" for paragraph in paragraphs)
    return f"""<!DOCTYPE html><html><head><title>{title} - {section} - Dnevni list Danas</title>
    </head><body><nav><a href="/">Naslovna</a></nav>
    <article><h3 class="post-title"><a href="/x">Sasvim druga vest iz druge rubrike</a></h3>
    <div class="post-author"><span class="author-name"><a href="/a">Ana Anić</a></span></div>
    </article><main><article><h1 class="post-title">{title}</h1><div class="post-author">
    <span class="author-name"><a href="/a">{byline}</a></span></div>
    <span class="post-date">{date}</span><div class="post-content">
    <div class="post-intro-content">{lead}</div>
    <figure class="wp-caption"><figcaption>VIŠAK Foto: arhiva</figcaption></figure>
    <div class="code-block">VIŠAK</div>{"".join(rest)}
    <div class="post-disclaimer"><p>VIŠAK Pretplatite se.</p></div>
    <div class="social-share-bottom">VIŠAK</div></div></article></main></body></html>"""


def old(title, byline, date, paragraphs, section="Politika"):
    lead, *rest = paragraphs
    return f"""<html><head><meta property="article:section" content="{section}"></head><body>
    <div id="left"><div class="nadNaslov">VIŠAK</div><h1>{title}</h1>
    <div class="metaClanka"><span class="autor">Autor: {byline}</span>
    <span class="datum">{date}</span></div><p class="preamble">{lead}</p>
    <div class="baner">VIŠAK</div>{"<br><br>".join(rest)}
    <ul class="listaVesti"><li>VIŠAK</li></ul><div id="comments"><p>VIŠAK</p></div></div>
    <div id="right"><span class="autor">Ana Anić</span></div></body></html>"""


@pytest.fixture(scope="session")
def layouts():
    """The two page templates. Whatever is not the article has the word VIŠAK in it."""
    return today, old


@pytest.fixture
def built(tmp_path):
    """Build from records or from {file name: content}; gives the records written and the result."""

    def run(inputs, **options):
        folder = tmp_path / f"in{len(list(tmp_path.iterdir()))}"
        folder.mkdir()
        source = folder
        if isinstance(inputs, list):
            lines = (json.dumps({"id": str(at), **record}) for at, record in enumerate(inputs))
            source, inputs = folder / "in.jsonl", {"in.jsonl": "\n".join(lines)}
        for name, content in inputs.items():
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        result = corpus_tools.build(source, output=tmp_path / "out.jsonl", **options)
        return list(map(json.loads, (tmp_path / "out.jsonl").read_bytes().splitlines())), result

    return run


class Site(ThreadingHTTPServer):
    """`pages` maps a path to content, (status, headers, content), or a list of them in turn."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.pages, self.asked, self.agents = {}, [], set()
        self.logins, self.context = set(), None

    def get_request(self):
        connection, address = super().get_request()
        if self.context:
            connection = self.context.wrap_socket(connection, server_side=True)
        return connection, address

    def sitemap(self, paths, tag="url"):
        urls = (path if "://" in path else self.url + path for path in paths)
        entries = "".join(f"<{tag}><loc>{url}</loc></{tag}>" for url in urls)
        root = "urlset" if tag == "url" else "sitemapindex"
        return f'<{root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</{root}>'

    def handle_error(self, request, client_address):
        """A client may hang up."""


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        site = self.server
        site.asked.append(self.path)
        site.agents.add(self.headers["User-Agent"])
        site.logins.add(self.headers["Proxy-Authorization"])
        page = site.pages.get(self.path, (404, {}, ""))
        if isinstance(page, list):
            page = page.pop(0) if len(page) > 1 else page[0]
        if callable(page):
            return page(self)
        status, headers, content = page if isinstance(page, tuple) else (200, {}, page)
        content = content.encode() if isinstance(content, str) else content
        self.send_response(status)
        defaults = {"Content-Type": "text/html", "Content-Length": len(content)}
        for name, value in (defaults | headers).items():
            self.send_header(name, value)
        self.end_headers()
        return self.wfile.write(content)

    do_CONNECT = do_GET

    def log_message(self, *_):
        """The tests read `asked`."""


def serving(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("no_proxy", "none.test")  # with any such variable, the system's is not used
    for module in ("urllib3", "protego"):
        pytest.importorskip(module)
    with Site() as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


site = pytest.fixture(serving, name="site")
other_site = pytest.fixture(serving, name="other_site")
