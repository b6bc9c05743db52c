"""Folders, and the same folders in ZIP archives."""

import io
import json
import os
import subprocess
import sys
import unicodedata
import zipfile
from pathlib import Path

import pytest

from srstylo import Document, SrstyloError, SrstyloNote, read_corpus, readers, stream_corpus
from srstylo.corpus import limits

pytestmark = pytest.mark.filterwarnings("error::srstylo.SrstyloNote")

BINARY = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)) * 4


def as_files(files):
    return files if isinstance(files, dict) else dict.fromkeys(files, "Neki tekst.")


def write(folder, files):
    for name, content in as_files(files).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", method) as archive:
        for name, content in as_files(files).items():
            archive.writestr(name, content)
    return buffer.getvalue()


@pytest.fixture(params=["folder", "zip", "zip of the folder"])
def saved(request, tmp_path):
    def save(files):
        if request.param == "folder":
            return write(tmp_path / "c", files)
        top = "moj korpus/" * (request.param != "zip")
        inside = {top + name: content for name, content in as_files(files).items()}
        return write(tmp_path, {"c.zip": zipped(inside)}) / "c.zip"

    return save


def labels(corpus):
    return [(document.id, document.author, document.work) for document in corpus]


def test_folders_are_authors_and_folders_in_them_works(saved):
    corpus = read_corpus(saved(["B/x.txt", "A/Roman/II/2.TXT", "A/Pismo 5. maja", "17/x.txt"]))
    assert labels(corpus) == [
        ("17/x.txt", "17", None),
        ("A/Pismo 5. maja", "A", None),
        ("A/Roman/II/2.TXT", "A", "Roman"),
        ("B/x.txt", "B", None),
    ]


def test_names_in_either_script_and_in_nfd_are_one_author(saved):
    decomposed = unicodedata.normalize("NFD", "Petrović/priča.txt")
    corpus = read_corpus(saved([decomposed, "ПЕТРОВИЋ/b.txt", "Јовић/a.txt"]))
    assert corpus.authors == ["Petrović", "Јовић", "Petrović"]
    assert corpus.ids[0] == "Petrović/priča.txt"


def test_stylo_names_give_author_and_work(saved):
    files = ["Ćipiko_Za_kruhom_1.txt", "Ćipiko_Pauci.txt", "Илић_Ђера.txt", "Unknown_X.txt"]
    assert [label[1:] for label in labels(read_corpus(saved(files)))] == [
        (None, "X"),
        ("Ćipiko", "Pauci"),
        ("Ćipiko", "Za_kruhom"),
        ("Илић", "Ђера"),
    ]


@pytest.mark.parametrize(
    "files",
    [
        ["Pismo_1.txt", "Pismo_2.txt"],
        ["sporni_tekst.txt", "tekst_2.txt"],
        ["2021_03_05.txt", "2022_01_01.txt"],
        ["pismo_uredniku.txt"],
        ["Prvo_pismo.txt", "Drugo.txt", "Treće.txt"],
    ],
)
def test_other_underscores_name_no_author(saved, files):
    assert read_corpus(saved(files)).authors == [None] * len(files)


@pytest.mark.parametrize(
    ("files", "authors"),
    [
        (["Milan_Ilic_pismo.txt", "Milan_Savić_1.txt"], ["Milan Ilic", "Milan Savić"]),
        (["Илић_Милан_а.txt", "Илић_Војислав_б.txt"], ["Илић Војислав", "Илић Милан"]),
        (["Andric_Na_Drini.txt", "Sremac_Zona_Zamfirova.txt"], ["Andric", "Sremac"]),
    ],
)
def test_a_full_name_may_have_an_underscore(saved, files, authors):
    assert read_corpus(saved(files)).authors == authors


def test_a_name_that_may_go_on_is_noted(saved):
    files = [f"Ana_{name}_{title}.txt" for name in ("Horvat", "Kiš") for title in "ab"]
    with pytest.warns(SrstyloNote, match="first underscore"):
        read_corpus(saved(files))


@pytest.mark.parametrize(
    ("name", "authors"),
    [("winrar.zip", {"Andrić", "Ćopić"}), ("winrar-cyr.zip", {"Андрић", "Ћопић"})],
)
def test_winrar_keeps_the_true_names_in_an_extra_field(name, authors):
    assert set(read_corpus(Path(__file__).parent / "cases" / name).authors) == authors


def test_sets_are_not_authors(saved):
    files = ["primary_set/A_x.txt", "secondary_set/b_y.txt", "test/C/1.txt", "unknown/2.txt"]
    assert [(it.author, it.fields["set"]) for it in read_corpus(saved(files))] == [
        ("A", "primary_set"),
        ("b", "secondary_set"),
        ("C", "test"),
        (None, "unknown"),
    ]


def test_a_file_that_names_its_authors_is_believed(saved):
    files = {"2020/a.jsonl": '{"author": "A", "text": "x"}', "B/b.jsonl": '{"text": "y"}'}
    assert labels(read_corpus(saved(files))) == [
        ("2020/a.jsonl:1", "A", None),
        ("B/b.jsonl:1", "B", None),
    ]


def test_an_archive_among_the_folders_is_an_author_too(saved):
    corpus = read_corpus(saved({"A/1.txt": "x", "B.zip": zipped(["1.txt"])}))
    assert labels(corpus) == [("A/1.txt", "A", None), ("B.zip/1.txt", "B", None)]


def test_litter_is_skipped_in_silence(saved):
    litter = [".DS_Store", "A/~$pis.docx", "A/Thumbs.db", "__MACOSX/A/._1.txt", ".git/x.txt"]
    files = as_files(["A/1.txt", "B/1.txt"]) | dict.fromkeys(litter, BINARY)
    assert read_corpus(saved(files)).authors == ["A", "B"]


def test_every_other_file_left_out_is_named(saved):
    bad = {"A/empty.txt": " \n", "A/image.txt": BINARY, "B/scan.pdf": BINARY, "README.txt": "x"}
    with pytest.warns(SrstyloNote) as notes:
        assert read_corpus(saved(as_files(["A/1.txt", "B/1.txt"]) | bad)).authors == ["A", "B"]
    said = " ".join(str(note.message) for note in notes)
    assert all(name.split("/")[-1] in said for name in bad)


def test_many_files_left_out_make_one_short_note(saved):
    with pytest.warns(SrstyloNote, match="and 280 more") as notes:
        read_corpus(saved(["a.txt", *(f"{number}.jpg" for number in range(300))]))
    assert len(notes) == 1


def test_a_folder_with_no_text_says_what_it_has(saved):
    with pytest.raises(SrstyloError, match=r"no texts.*rad\.doc.*save it as \.docx"):
        read_corpus(saved(["rad.doc"]))


def test_an_exported_folder_keeps_ids_authors_fields_and_order(saved):
    listed = {
        "_/README.txt": {"id": "z/1", "author": "a/b", "date": "2020-01-02"},
        "gone.txt": {"id": "gone"},
        "A/1.txt": {"id": "1", "author": None},
    }
    files = {".documents.json": json.dumps(listed), "_/README.txt": "x", "A/1.txt": "y"}
    assert list(read_corpus(saved(files | {"A/new.txt": "z"}))) == [
        Document("z/1", "x", "a/b", {"date": "2020-01-02"}),
        Document("1", "y"),
        Document("A/new.txt", "z", "A"),
    ]


def test_a_folder_unpacked_into_its_own_name(tmp_path):
    assert read_corpus(write(tmp_path / "c", ["c/A/1.txt", "c/B/1.txt"])).authors == ["A", "B"]


def test_one_authors_works_do_not_become_authors(tmp_path):
    assert read_corpus(write(tmp_path, ["A/Prvo/1.txt", "A/Drugo/1.txt"])).authors == ["A", "A"]


def test_several_paths_keep_their_order_and_get_distinct_ids(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, ["b/x.txt", "a/x.txt", "a/y.dat", "c/z.txt"]))
    ids = read_corpus("b/x.txt", "a/y.dat", "a/x.txt", "c", "b/x.txt").ids
    assert ids == ["b/x.txt", "y.dat", "a/x.txt", "c/z.txt", "b/x.txt#2"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", b"", "empty"),
        ("a.txt", b"\xef\xbb\xbf\r\n", "empty"),
        ("a.txt", BINARY, "text"),
        ("a.pdf", b"%PDF-1.4", "not a sound PDF"),
        ("a.doc", b"Word", "no reader for .doc"),
        ("a.zip", zipped(["a.txt"])[:40], "not a sound ZIP"),
        ("a.zip", zipped(["a.txt"], zipfile.ZIP_BZIP2), "unpack it first"),
        *((f"a.{ending}", b"", "empty") for ending in ["jsonl", "csv", "xlsx", "docx", "xml"]),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_named_directly_is_an_error(tmp_path, name, content, cause):
    with pytest.raises(SrstyloError, match=f"{name}: .*{cause}"):
        read_corpus(write(tmp_path, {name: content}) / name)


def test_a_missing_path_is_an_error_before_anything_is_read(tmp_path):
    with pytest.raises(SrstyloError, match="nema: there is no such file"):
        stream_corpus(write(tmp_path, ["a.txt"]), tmp_path / "nema")


@pytest.mark.parametrize(
    ("encoding", "authors"),
    [
        ("cp852", ["Nušić", "Đorđević"]),
        ("cp855", ["Ђорђевић", "Нушић"]),
        ("cp1251", ["Ђорђевић", "Нушић"]),
        ("utf-8", ["Nušić", "Ђорђевић"]),
    ],
)
def test_zip_names_as_windows_writes_them(tmp_path, encoding, authors):
    names = [f"{author}\\1.txt".encode(encoding) for author in authors]
    stand_ins = [letter * len(name) for letter, name in zip("QW", names, strict=True)]
    content = zipped(stand_ins)
    for stand_in, name in zip(stand_ins, names, strict=True):
        content = content.replace(stand_in.encode(), name)
    assert read_corpus(write(tmp_path, {"c.zip": content}) / "c.zip").authors == authors


@pytest.mark.skipif(os.name == "nt", reason="POSIX only: symbolic links and named pipes")
def test_loops_and_pipes_are_left_out(tmp_path):
    write(tmp_path, ["A/1.txt"])
    (tmp_path / "A/again").symlink_to(tmp_path)
    os.mkfifo(tmp_path / "A/pipe.txt")
    with pytest.warns(SrstyloNote, match="not a file"):
        assert read_corpus(tmp_path).ids == ["A/1.txt"]


def test_nesting_has_limits(saved):
    content = zipped(["a.txt"])
    for _ in range(limits.ARCHIVE_DEPTH):
        content = zipped({"inner.zip": content})
    with pytest.raises(SrstyloError, match="archives are nested over the limit"):
        read_corpus(saved({"a.txt": "x", "deep.zip": content}))
    with pytest.raises(SrstyloError, match="folders are nested over the limit"):
        read_corpus(saved({"a.txt": "x", "d/" * 40 + "a.txt": "x"}))


def test_archives_inside_an_archive_share_its_room(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FREE_EXPANSION_BYTES", 1_000_000)
    inner = zipped({"a.txt": "a " * 300_000})
    write(tmp_path, {"1.zip": zipped({"a.zip": inner})})
    write(tmp_path, {"2.zip": zipped({"a.zip": inner, "b.zip": inner})})
    assert len(read_corpus(tmp_path / "1.zip")) == 1
    with pytest.raises(SrstyloError, match=r"b\.zip: it would unpack past the limit"):
        read_corpus(tmp_path / "2.zip")


def test_a_text_over_the_limit_stops_the_job(saved, monkeypatch):
    monkeypatch.setattr(limits, "WHOLE_BYTES", 1000)
    with pytest.raises(SrstyloError, match=r"big\.txt: .* over the limit"):
        read_corpus(saved({"a.txt": "x", "big.txt": "x" * 1001}))


def test_a_registered_reader_gets_the_files_with_its_ending(tmp_path):
    @readers.register("backwards")
    def read_backwards(file):
        yield Document(file.id, file.read_text()[::-1])

    corpus = read_corpus(write(tmp_path, {"A/1.backwards": "čer"}))
    assert list(corpus) == [Document("A/1.backwards", "reč", "A")]


def test_plain_texts_need_no_heavy_library(tmp_path):
    code = "import sys, srstylo; srstylo.read_corpus(sys.argv[1]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code, write(tmp_path, ["A/1.txt"])])
    assert not {b"lxml", b"python_calamine", b"numpy"} & set(loaded.split())
