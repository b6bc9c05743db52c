"""What differs on Windows. Tests that need it run there, and under `tools/wine.py`."""

import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Timer
from urllib.request import ProxyHandler, build_opener

import joblib
import psutil
import pytest
from every_job import RUNS, lay_out_inputs

from srstylo import SrstyloError
from srstylo.cli.commands import commands
from srstylo.cli.wildcards import expanded
from srstylo.files import check_output, whole_output, windows_allows
from srstylo.jobs import Field, Files
from srstylo.report.locales import Locale

ROOT = Path(__file__).parents[1]
BUSY_JOB = Path(__file__).with_name("busy_job.py")
on_windows = pytest.mark.skipif(os.name != "nt", reason="Windows only")
has_cores = pytest.mark.skipif(joblib.cpu_count() < 2, reason="needs two cores to start workers")
# A console of its own, as after a double click, but not shown.
CONSOLE = {"creationflags": getattr(subprocess, "CREATE_NO_WINDOW", 0)}

# The commands that are not among the pinned runs, each with a part of what it prints or writes.
OTHER_RUNS = {
    "train known -o model.srstylo": "srstylo-model.json",
    "frequencies known -o reči.csv": "Analyst",
    "distances known -o reči.csv": "Analyst",
    "features known --without pos,syntax -o reči.csv": "Analyst",
    "syllabify мајка Đorđe": "мај-ка\nĐor-đe\n",
    "transliterate poruka.txt --to cyrillic": "мацка",
    "hyphenate poruka.txt": "ku\N{SOFT HYPHEN}ci",
    "restore poruka.txt": "mačka",
    "normalize poruka.txt -o ćirić.txt": "macka",
    "dictionary": ".dic",
    "plugins": "corpus",
}
# These need a server or a treebank.
TESTED_ELSEWHERE = {"ui", "train-annotator"}


def test_no_command_is_left_untried():
    tried = {words.split()[0] for words in [*RUNS.values(), *OTHER_RUNS]}
    assert set(commands.working()) - tried - TESTED_ELSEWHERE == set(), "add it to OTHER_RUNS"


@on_windows
@pytest.mark.parametrize(("words", "expected"), OTHER_RUNS.items(), ids=lambda it: it.split()[0])
def test_a_command_runs(words, expected, cli, tmp_path):
    lay_out_inputs(tmp_path)
    (tmp_path / "poruka.txt").write_text("Nasa macka je juce dosla kuci.\n", "utf-8")
    done = cli(*words.split(), cwd=tmp_path)
    assert done.status == 0, done.err
    written = (tmp_path / words.split()[-1]).read_bytes() if " -o " in words else done.out.encode()
    assert expected.encode() in written


WORKERS = """
import os, numpy
from srstylo import parallel

parallel.WORTH_WORKERS_SECONDS = 0
arrays = [numpy.full(500_000, number) for number in range(4)]
sums, pids = zip(*parallel.parallel_map(lambda it: (int(it.sum()), os.getpid()), arrays, ""))
print(*sums, len(set(pids)) > 1)
"""


@has_cores
@pytest.mark.parametrize("variable", ["JOBLIB_TEMP_FOLDER", "TMPDIR"])
def test_workers_start_whatever_the_user_is_called(variable, tmp_path):
    (folder := tmp_path / "Đorđe Ćirić").mkdir()
    environment = os.environ | {variable: str(folder)}
    done = subprocess.run([sys.executable, "-c", WORKERS], env=environment, capture_output=True)
    assert (done.stdout.strip(), done.stderr) == (b"0 500000 1000000 1500000 True", b"")
    assert list(folder.iterdir()) == []


@on_windows
@has_cores
def test_ctrl_c_stops_the_workers_in_silence(tmp_path):
    command = [sys.executable, BUSY_JOB, tmp_path / "out"]
    done = subprocess.run(command, input=b"", capture_output=True, timeout=120, **CONSOLE)
    assert (done.returncode, done.stderr.strip()) == (130, b"srstylo: interrupted")
    assert list(tmp_path.iterdir()) == []


@on_windows
def test_a_reader_that_has_seen_enough_is_no_error():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(
        [sys.executable, "-m", "srstylo", "syllabify", "reč"], **pipes
    ) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.fixture
def files(tmp_path, monkeypatch):
    for name in ["gradovi.txt", "grad [1].txt", "~$grad.txt", "selo.txt"]:
        (tmp_path / name).write_text(f"Gradska vrata, {name[:-4]}.", "utf-8")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_only_paths_are_expanded(files):
    several, one = Files("corpus", repeated=True), Files("gold")
    assert expanded(Field("query"), "grad*") == "grad*"
    assert expanded(several, ("*grad*", "sel?.txt")) == ["grad [1].txt", "gradovi.txt", "selo.txt"]
    assert expanded(several, ("* [1].txt", "none*")) == ["grad [1].txt", "none*"]
    assert list(map(Path, expanded(one, "~/a.txt"))) == [Path.home() / "a.txt"]
    with pytest.raises(SrstyloError, match="more than one"):
        expanded(one, "grad*")


@on_windows
def test_a_query_stays_a_query_beside_files_that_fit_it(files, cli):
    found = cli("concordance", "s*.txt", "grad*", "--json").json
    assert "Gradska" in json.dumps(found["results"])


def test_an_output_can_be_thrown_away(files, cli):
    before = set(files.iterdir())
    done = cli("normalize", "selo.txt", "-o", "NUL" if os.name == "nt" else "/dev/null")
    assert (done.status, done.out, done.err, set(files.iterdir())) == (0, "", "", before)


@pytest.mark.parametrize(
    "name", ["nul.txt", "CON", "a/Aux.xlsx", "com1 .csv", "ko?.docx", "10:30.txt"]
)
def test_a_name_that_windows_would_lose_is_refused_there(name, tmp_path):
    assert not windows_allows(tmp_path / name)
    assert windows_allows(r"C:\Đorđe\nula.con.txt")
    if os.name == "nt":
        with pytest.raises(SrstyloError, match="does not allow"):
            check_output(f"{tmp_path}/{name}")


def held_as_word_does(path):
    """Open to be read by others, and for nothing else."""
    import _winapi
    import msvcrt

    handle = _winapi.CreateFile(str(path), _winapi.GENERIC_READ, 1, 0, _winapi.OPEN_EXISTING, 0, 0)
    return os.fdopen(msvcrt.open_osfhandle(handle, os.O_RDONLY))


@on_windows
@pytest.mark.parametrize("held", ["target", "draft"])
def test_a_file_that_a_scanner_holds_for_a_moment_is_still_written(held, tmp_path):
    (target := tmp_path / "a.txt").write_text("old")
    with whole_output(target) as draft:
        draft.write_text("new")
        Timer(0.1, held_as_word_does({"target": target, "draft": draft}[held]).close).start()
    assert [path.read_text() for path in tmp_path.iterdir()] == ["new"]


@on_windows
def test_a_file_open_in_word_can_be_read_and_is_refused_as_an_output_at_once(files, cli):
    with held_as_word_does("selo.txt"):
        assert "Gradska" in cli("normalize", "selo.txt").out
    Path("t.docx").write_text("old")
    with held_as_word_does("t.docx"):
        error = cli("evaluate", "nowhere", "--tables", "t.docx").error
    assert error == "srstylo: t.docx: Permission denied; is it open in another program?"
    assert Path("t.docx").read_text() == "old"


@on_windows
def test_the_speller_reads_a_dictionary_in_the_users_own_folder(cli, tmp_path):
    (folder := tmp_path / "Đorđe Ћирић").mkdir()
    (folder / "sr-Latn.aff").write_text("SET UTF-8\n", "utf-8")
    (folder / "sr-Latn.dic").write_text("1\nžmrčak\n", "utf-8")
    assert cli("restore", "--dictionary", folder, stdin="zmrcak").out == "žmrčak"


WITHOUT_SPELLER = """
import sys
sys.modules.update(dict.fromkeys(["hunspell", "wordfreq", "brotlicffi"]))
from srstylo.cli.main import main
main()
"""


@contextmanager
def page_of(command, **options):
    """Start something that serves the page. Gives its address, and all that it said on the way."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, **pipes, **CONSOLE, **options) as process:
        process.stdin.close()
        try:
            said = ""
            while "Ctrl+C" not in said:
                line = process.stdout.readline()
                assert line, said
                said += line.decode()
            yield re.search(r"http://127\S+", said)[0], said
        finally:
            children = psutil.Process(process.pid).children(True) if process.poll() is None else []
            for one in [process, *children]:
                with suppress(psutil.NoSuchProcess):
                    one.kill()


def fetched(address):
    with build_opener(ProxyHandler({})).open(address) as answer:
        return answer.read().decode()


def test_the_page_runs_without_the_speller_and_says_so(tmp_path):
    pytest.importorskip("flask")
    start = [sys.executable, "-c", WITHOUT_SPELLER]
    with page_of([*start, "ui", "--no-browser", "--folder", tmp_path]) as (address, said):
        assert "provera pravopisa nije instalirana" in said
        assert "Ko je ovo napisao?" in fetched(address)
    done = subprocess.run([*start, "restore"], input=b"macka", capture_output=True)
    assert b"the speller is not installed" in done.stderr


@on_windows
def test_the_shortcut_starts_the_page(tmp_path, monkeypatch):
    from srstylo.ui import shortcut

    monkeypatch.setattr(shortcut, "user_desktop_path", lambda: tmp_path)
    # The browser is a program that does nothing.
    quiet = os.environ | {"BROWSER": "cmd /c rem %s"}
    # Not in tmp_path, which spells the user's name twice: Wine's cmd ignores chcp.
    with TemporaryDirectory(prefix="Pisci & (100%) ", ignore_cleanup_errors=True) as folder:
        shortcut.make_shortcut(Path(folder))
        with page_of(["cmd", "/c", "srstylo.cmd"], cwd=tmp_path, env=quiet) as (address, said):
            assert str(Path(folder).resolve()) in said
            assert "Ko je ovo napisao?" in fetched(address)


@pytest.fixture
def double_click(tmp_path):
    """Run instaliraj.cmd in an unpacked copy, for a user who has these programs on the PATH."""
    (project := tmp_path / "srstylo-main (1) č").mkdir()
    shutil.copy(ROOT / "instaliraj.cmd", project)
    shutil.copytree(ROOT / "tools", project / "tools")

    def run(*folders, **variables):
        path = os.pathsep.join(map(str, [*folders, Path(os.environ["COMSPEC"]).parent]))
        own = dict.fromkeys(["USERPROFILE", "LOCALAPPDATA", "PROGRAMFILES"], str(tmp_path))
        done = subprocess.run(
            ["cmd", "/c", "instaliraj.cmd"],
            cwd=project,
            env=os.environ | own | {"PATH": path, "PIP_NO_INDEX": "1"} | variables,
            input=b"\n",
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            **CONSOLE,
        )
        return done.returncode, done.stdout.decode(errors="replace")

    run.project = project
    return run


@on_windows
@pytest.mark.parametrize(
    ("processor", "advice"),
    [("AMD64", "installer (64-bit)"), ("ARM64", "installer (ARM64)"), ("x86", "je 32-bitni")],
)
def test_the_installer_says_which_python_to_get(processor, advice, double_click):
    status, said = double_click(PROCESSOR_ARCHITECTURE=processor)
    assert (status, advice in said) == (1, True), said


@on_windows
def test_the_installer_asks_to_be_unpacked(double_click):
    shutil.rmtree(double_click.project / "tools")
    assert "Extract All" in double_click()[1]


@on_windows
def test_the_installer_finds_python_and_explains_a_failure(double_click, tmp_path):
    status, said = double_click(Path(sys.executable).parent, sys.base_prefix)
    assert (status, "Instalacija nije uspela" in said) == (1, True), said
    assert (tmp_path / ".srstylo/Scripts/pip.exe").exists()


@pytest.mark.parametrize(
    ("change", "status"),
    [
        ("pass", 0),
        ("sys.version_info = (3, 10, 11)", 1),
        ("sys.version_info = (3, 15, 0)", 1),
        ("struct.calcsize = lambda _: 4", 1),
    ],
)
def test_the_installer_takes_only_a_python_that_has_wheels(change, status):
    script = f"import install, struct, sys; {change}; sys.exit(install.main(['--check']))"
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT / "tools", capture_output=True)
    assert (done.returncode, done.stderr) == (status, b"")


@on_windows
@pytest.mark.parametrize(("regional", "locale"), [(";", "en"), (",", "sr-Latn")])
def test_the_list_separator_is_that_of_the_regional_format(monkeypatch, regional, locale):
    monkeypatch.setattr("winreg.QueryValueEx", lambda _key, name: ({"sList": regional}[name], 1))
    assert Locale(locale).list_separator == regional
