import csv
import errno
import gzip
import io
import json
import re
import zipfile
from email.message import EmailMessage

import pytest

import corpus_tools
from corpus_tools.build import building
from srstylo import SrstyloError, SrstyloNote


@pytest.fixture
def page(layouts, prose):
    pytest.importorskip("selectolax")
    return lambda n: layouts[0](f"Naslov {n}", "Petar Petrović", "1. 2. 2020.", [prose(n, 6)])


def warc(responses):
    def record(url, status, content_type, content):
        http = f"HTTP/1.1 {status} X\r\nContent-Type: {content_type}\r\n\r\n{content}".encode()
        head = f"WARC/1.0\r\nWARC-Type: response\r\nWARC-Target-URI: {url}\r\n"
        return f"{head}Content-Length: {len(http)}\r\n\r\n".encode() + http + b"\r\n\r\n"

    pytest.importorskip("warcio")
    return [record(*response) for response in responses]


def test_every_input_is_kept_or_listed(built, page, tmp_path):
    bad = {
        "copy.html": page(1),
        "empty.html": "",
        "binary.html": bytes(range(256)) * 9,
        "picture.jpg": b"\xff\xd8",
        "broken.json": "{",
        "deep.html": "<div>" * 5000,
    }
    records, _ = built({"a.html": page(1), "sub/index.php@p=2": page(2), **bad})
    with (tmp_path / "out.left-out.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [record["title"] for record in records] == ["Naslov 1", "Naslov 2"]
    assert sorted(row["Source"].replace("\\", "/").rpartition("/")[2] for row in rows) == sorted(
        bad
    )
    assert all(row["Reason"] and row["Detail"] for row in rows)


def test_pages_as_browsers_save_them(built, page):
    single = EmailMessage()
    single.add_related(page(2), subtype="html", headers=["Content-Location: https://danas.rs/b"])
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("c.htm", page(3))
    records, _ = built(
        {
            "a.html": f"<!-- saved from url=(0018)https://danas.rs/a -->\n{page(1)}",
            "a_files/frame.html": page(9),
            "b.mhtml": single.as_bytes(),
            "c.zip": packed.getvalue(),
        }
    )
    assert [record["url"] for record in records] == [
        "https://danas.rs/a",
        "https://danas.rs/b",
        None,
    ]


@pytest.mark.parametrize(
    ("name", "packed"),
    [
        ("a.warc", b"".join),
        ("a.warc.gz", lambda records: b"".join(map(gzip.compress, records))),
        ("a.warc.gz", lambda records: gzip.compress(b"".join(records))),
    ],
)
def test_a_warc_file_even_one_that_breaks_off(built, page, name, packed):
    archive = warc(
        [
            ("https://danas.rs/1", 200, "text/html", page(1)),
            ("https://danas.rs/2", 404, "text/html", page(2)),
            ("https://danas.rs/3", 200, "image/png", "PNG"),
            ("https://danas.rs/4", 200, "text/html", page(4)),
        ]
    )
    records, result = built({name: packed(archive)})
    assert [record["url"][-1] for record in records] == ["1", "4"]
    assert [item.source[-1] for item in result.left_out] == ["2", "3"]
    records, result = built({name: packed(archive)[:-150]})
    assert [record["url"][-1] for record in records] == ["1"]
    assert "breaks off" in result.left_out[-1].detail


def test_wordpress_posts(built, prose):
    post = {
        "date": "2021-03-05T10:00:00",
        "link": "https://example.org/a/",
        "title": {"rendered": "&#8222;Naslov&#8220;"},
        "content": {"rendered": f"<p>{prose(1)}</p><figure>VIŠAK</figure>\n<p>{prose(2)}</p>"},
        "author": 12,
        "_embedded": {"author": [{"name": "Ana Anić"}], "wp:term": [[{"name": "Kultura"}]]},
    }
    unnamed = {"author": 12, "content": {"rendered": prose(3)}}
    with pytest.warns(SrstyloNote, match="only a number for their author"):
        [first, second], result = built({"posts.json": json.dumps([post, unnamed, {"id": 3}])})
    assert first["text"] == f"{prose(1)}\n\n{prose(2)}"
    facts = [first[key] for key in ("author", "date", "title", "section")]
    assert facts == ["Ana Anić", "2021-03-05", "„Naslov“", "Kultura"]
    assert (second["author"], len(result.left_out)) == (None, 1)


def test_a_spreadsheet_keeps_its_other_columns(built, prose):
    table = f"Autor;Datum;Strana;Tekst\nAna Anić;9. jula 2019.;4;{prose(1)}\nBeta;juče;5;{prose(2)}"
    [first, second], _ = built({"a.csv": table.encode("cp1250")})
    assert (first["author"], first["date"], first["Strana"]) == ("Ana Anić", "2019-07-09", "4")
    assert (second["author"], second["date"], second["unread_date"]) == (None, None, "juče")


@pytest.mark.parametrize("accident", [KeyboardInterrupt(), OSError(errno.ENOSPC, "No space")])
def test_an_accident_leaves_the_old_corpus_and_nothing_else(built, tmp_path, monkeypatch, accident):
    built([{"text": "Stari tekst."}])
    before = {path: path.read_bytes() for path in tmp_path.glob("out*")}

    def write_some(documents, path):
        path.write_text(next(documents).text)
        raise accident

    monkeypatch.setattr(building, "write_jsonl", write_some)
    with pytest.raises(type(accident)):
        built([{"text": "Novi tekst."}])
    left = (path for path in tmp_path.iterdir() if not path.name.startswith("in"))
    assert {path: path.read_bytes() for path in left} == before


def test_a_build_with_nothing_to_keep_or_over_its_input_is_refused(built, tmp_path):
    with pytest.raises(SrstyloError, match=r"no article in .*the page is empty"):
        built({"a.html": ""})
    built([{"text": "Tekst."}])
    with pytest.raises(SrstyloError, match="overwrite an input"):
        corpus_tools.build(tmp_path / "out.jsonl", output=tmp_path / "out.jsonl")


def test_a_cluster_that_cannot_read_the_files_builds_the_same(cli, page, tmp_path):
    distributed = pytest.importorskip("distributed")
    (tmp_path / "pages").mkdir()
    for n in range(12):
        (tmp_path / "pages" / f"{n}.html").write_text(page(n % 10), "utf-8")
    (tmp_path / "site.toml").write_text('body = ".post-intro-content"\nsection = ".post-title"')
    command = ["corpus", "build", "pages", "--profile", "site.toml", "-o"]
    assert cli(*command, "here.jsonl", cwd=tmp_path).status == 0
    # The paths are relative to a folder that only the client is in.
    options = {"processes": False, "protocol": "tcp://", "host": "127.0.0.1"}
    with distributed.LocalCluster(n_workers=2, dashboard_address=None, **options) as cluster:
        run = cli(*command, "there.jsonl", "--scheduler", cluster.scheduler_address, cwd=tmp_path)
        assert run.status == 0, run.err
        assert sum(worker.state.executed_count for worker in cluster.workers.values())
    assert (tmp_path / "here.jsonl").read_bytes() == (tmp_path / "there.jsonl").read_bytes()


@pytest.mark.parametrize("written", [44260, "44260,6", 1614951000, 1614951000000])
def test_dates_that_programs_keep_as_numbers(built, prose, written):
    assert built([{"date": written, "text": prose(1)}])[0][0]["date"] == "2021-03-05"


@pytest.mark.parametrize(
    "dates",
    [
        {"3/5/2021": "2021-03-05", "3/25/2021": "2021-03-25", "3. 5. 2021.": "2021-05-03"},
        {"3/5/2021 2:30 PM": "2021-03-05"},
        {"3/5/2021": None, "3/25/2021": "2021-03-25", "26/3/2021": "2021-03-26"},
    ],
)
def test_a_date_with_the_month_first_explains_those_beside_it(built, prose, dates):
    with pytest.warns(SrstyloNote, match="month first"):
        records, _ = built([{"date": written, "text": prose(written)} for written in dates])
    assert [record["date"] for record in records] == list(dates.values())


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", '{"text": "Prvi."}\n{"text": "Dru\n{"text": "Treći."}'),
        ("a.csv", "autor,tekst\nAna Anić,Prvi.\nAna Anić,Da, ne.\nAna Anić,Treći."),
    ],
)
def test_a_damaged_row_costs_only_itself(built, name, content):
    records, result = built({name: content})
    assert [record["text"] for record in records] == ["Prvi.", "Treći."]
    assert [item.reason for item in result.left_out] == ["unreadable"]


def test_a_file_that_breaks_off_does_not_stop_the_others(built):
    with pytest.warns(SrstyloNote, match="left out the rest of .*a.csv"):
        rows = "".join(f"{n},Tekst {n}.\n" for n in range(60))
        records, result = built({"a.csv": f'id,tekst\n{rows}x,"Dru', "b.txt": "Treći."})
    assert (len(records), len(result.left_out)) == (61, 1)


def test_a_scraped_text_may_still_be_html(built):
    [record], _ = built([{"text": "<p>&Scaron;ta?</p><figure>VIŠAK</figure><p>Ništa.</p>"}])
    assert record["text"] == "Šta?\n\nNišta."


def test_a_row_nested_too_deep_costs_only_itself(built):
    deep = '{"text": "Prvi.", "x": ' + "[" * 600 + "]" * 600 + '}\n{"text": "Drugi."}'
    [record], result = built({"a.jsonl": deep})
    assert (record["text"], result.left_out[0].reason) == ("Drugi.", "unreadable")


def test_a_warc_with_pages_packed_or_cut_short(built, page):
    packed = pytest.importorskip("brotlicffi").compress(page(1).encode())

    def record(url, content, http="", header=""):
        reply = f"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n{http}\r\n".encode() + content
        head = (
            f"WARC/1.0\r\nWARC-Type: response\r\nWARC-Target-URI: http://a.test/{url}\r\n{header}"
        )
        return f"{head}Content-Length: {len(reply)}\r\n\r\n".encode() + reply + b"\r\n\r\n"

    archive = [
        record(1, packed, http="Content-Encoding: br\r\n"),
        record(2, page(2).encode()[:-300], header="WARC-Truncated: length\r\n"),
        record(3, page(3).encode()[:-300], http="Content-Length: 99999\r\n"),
    ]
    [kept], result = built({"a.warc": b"".join(archive)})
    assert kept["title"] == "Naslov 1"
    assert ["cut short" in item.detail for item in result.left_out] == [True, True]


def test_an_author_that_the_byline_contradicts_is_kept_and_named(tmp_path, prose):
    agreeing = ["Piše: Ana Anić", "АНА АНИЋ", "A. Anić", "A. A.", "Ana Anic", "Anić Ana", ""]
    others = ["Petar Petrović", "P. P.", "Tanjug", "Ana Anić i Petar Petrović"]
    rows = [
        {"id": f"t{n}", "author": "Ana Anić", "byline": byline, "text": prose(n, 6)}
        for n, byline in enumerate([*agreeing, *others])
    ]
    rows.append({"id": "signed", "author": "Ana Anić", "text": prose(20, 6) + "\n(Beta)"})
    rows.append({"id": "own", "author": "Ana Anić", "text": prose(21, 6) + "\nA. A."})
    (tmp_path / "in.jsonl").write_text("\n".join(map(json.dumps, rows)))
    with pytest.warns(SrstyloNote, match="says otherwise"):
        result = corpus_tools.build(tmp_path / "in.jsonl", output=tmp_path / "out.jsonl")
    assert result.authors == {"Ana Anić": len(rows)}
    assert re.findall(r"(\w+) \(Ana Anić ≠", result.notes[0]) == ["t7", "t8", "t9", "t10", "signed"]


def test_the_files_beside_a_corpus_are_in_the_language_of_the_job(cli, tmp_path, prose):
    rows = [{"author": "M. I.", "text": prose(1, 6) + "\nREKLAMA"}] * 2
    (tmp_path / "in.jsonl").write_text("\n".join(map(json.dumps, rows)))
    for locale in ("en", "sr-Latn"):  # a draft in another language is still only a draft
        cli("corpus", "build", "in.jsonl", "-o", "a.jsonl", "--locale", locale, cwd=tmp_path)
    [draft] = tmp_path.glob("*aliases*")
    assert draft.read_text("utf-8-sig").startswith("# Ko je ko?")
    assert "M. I. = ?  # članaka: 1" in draft.read_text("utf-8-sig")
    for name in ("a.left-out.csv", "a.removed.csv"):
        assert "Razlog" in (tmp_path / name).read_text("utf-8-sig")
