"""Who is answered, and which files a request can reach. No browser is needed."""

import inspect
import io
import json
import os
import re
import shlex
import shutil
import stat
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from hypothesis import given
from hypothesis import strategies as st

import srstylo
from srstylo.cli.ui import ui
from srstylo.ui import downloads, running, uploads
from srstylo.ui.app import create_app
from srstylo.ui.jobs import offered_topics
from srstylo.ui.shell import shell_line
from srstylo.ui.shortcut import launcher
from srstylo.ui.storage import file_name
from srstylo.ui.workspace import Workspace

JOBS = [job for topic in offered_topics() for job in topic.jobs if not job.is_remedy]


def get(address, path=None, **headers):
    parts = urlsplit(address)
    connection = HTTPConnection(parts.netloc)
    connection.request("GET", parts.path if path is None else path, headers=headers)
    return connection.getresponse()


@pytest.fixture
def workspace(tmp_path):
    workspace = Workspace(tmp_path / "srstylo")
    workspace.choose_locale("en")
    yield workspace
    workspace.close()


@pytest.fixture
def client(workspace):
    return create_app(workspace).test_client()


def finished(workspace, answer):
    id = unquote(answer.json["go"].split("/")[-2])
    workspace.runs.tasks[id].wait()
    return workspace.runs.find(id)


def upload(client, name, content=b"Jedan tekst."):
    return client.post("/uploads", data={"path": name, "file": (io.BytesIO(content), "file")})


def test_only_the_printed_address_is_answered(served):
    parts = urlsplit(served.address)
    assert parts.hostname == "127.0.0.1"
    assert len(parts.path) > 30
    page = get(served.address)
    assert page.status == 200
    assert page.headers["Content-Security-Policy"].startswith("default-src 'self'")
    refused = [
        get(served.address, "/"),
        get(served.address, "/static/page.js"),
        get(served.address, parts.path[:-2] + "/"),
        get(served.address, Host=f"localhost:{parts.port}"),
        get(served.address, Origin="null"),
    ]
    assert [answer.status for answer in refused] == [403] * 5
    assert not any(parts.path.encode() in answer.read() for answer in refused)


def test_a_second_start_leads_to_the_first_by_a_private_file(served, cli):
    assert cli("ui", "--no-browser", "--folder", served.folder).out.strip() == served.address
    if os.name != "nt":  # there the user's folder is private as a whole
        assert stat.S_IMODE((served.folder / "open-srstylo.html").stat().st_mode) == 0o600


def test_a_port_in_use_is_one_line(served, cli, tmp_path):
    port = urlsplit(served.address).port
    assert (
        "leave out --port" in cli("ui", "--no-browser", "--folder", tmp_path, "--port", port).error
    )


@pytest.mark.parametrize("job", JOBS, ids=lambda job: job.name)
def test_every_example_runs_and_its_command_parses(job, client, workspace, monkeypatch):
    from srstylo.cli.main import srstylo as command

    if job.name == "restore":
        pytest.importorskip("hunspell")
    # Drawing is slow, and the tests in the browser do it.
    monkeypatch.setattr(running, "save_report", lambda *_: None)
    monkeypatch.setattr(running, "save_downloads", lambda *_: None)
    run = finished(workspace, client.post(f"/jobs/{job.name}/example"))
    assert (run.state, run.error) == ("done", None)
    assert client.get(f"/results/{run.id}/").status_code == 200
    assert client.get(f"/results/{run.id}/change").status_code == 200

    for word in (job.command or job.name).split():
        command = command.get_command(None, word)
    context = command.make_context(job.name, run.command[len((job.command or "-").split()) + 1 :])
    assert job.words(command.values(context)) == run.command


def test_a_result_keeps_its_inputs_when_the_corpus_changes(client, workspace):
    client.post("/intake/paste", data={"text": "mama", "title": "Reči", "author": ""})
    run = finished(workspace, client.post("/jobs/metre", data={"poems": "Reči"}))
    client.post("/intake/paste", data={"text": "tata", "title": "", "author": "", "corpus": "Reči"})
    assert workspace.corpora.open("Reči").texts == ["mama", "tata"]
    client.post("/corpora/Reči/delete")
    assert json.loads((run.inputs / "Reči.jsonl").read_bytes())["text"] == "mama"

    workspace.choose_locale("sr-Cyrl")
    again = finished(workspace, client.post(f"/results/{run.id}/repeat"))
    assert again.signature == run.signature
    assert 'lang="sr-Cyrl"' in client.get(f"/results/{again.id}/report").text


@pytest.mark.parametrize("job", ["concordance", "contrast", "compare", "syllabify", "export"])
def test_a_result_of_the_last_release_opens_and_repeats(job, client, workspace, monkeypatch):
    monkeypatch.setattr(running, "save_downloads", lambda *_: None)
    stored = Path(__file__).with_name("stored_by_0.2.0") / job
    shutil.copytree(stored, workspace.folder / "results" / job)
    for page in ["", "change"]:
        assert client.get(f"/results/{job}/{page}").status_code == 200

    old, new = workspace.runs.find(job), finished(workspace, client.post(f"/results/{job}/repeat"))
    assert (new.state, sorted(new.command)) == ("done", sorted(old.command))
    for file in old.files.glob("*"):
        assert (new.files / file.name).read_text("utf-8") == file.read_text("utf-8")
    if job == "concordance":
        before, after = (json.loads((it.folder / "result.json").read_bytes()) for it in (old, new))
        assert after["results"] == before["results"] != []


def test_a_form_shows_the_defaults_of_the_library(client):
    context = inspect.signature(srstylo.concordance).parameters["context"].default
    assert (
        f'name="context" value="" placeholder="{context}"' in client.get("/jobs/concordance").text
    )
    measures = re.findall('<option value="(.*?)">(.*Delta)<', client.get("/jobs/explore").text)
    assert measures[0] == ("", "Cosine Delta")
    assert "cosine" not in dict(measures)


def test_a_request_names_no_file_outside_the_folder(client, workspace, tmp_path):
    (tmp_path / "private.jsonl").write_text('{"text": "tajna"}\n')
    for name in ["../../../out.txt", str(tmp_path / "out.txt"), r"..\..\..\out.txt"]:
        folder = workspace.uploads.folder_of(upload(client, name).json["upload"])
        assert [path.read_text() for path in folder.rglob("*.txt")] == ["Jedan tekst."]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["private.jsonl", "srstylo"]

    for name in ["../../private", str(tmp_path / "private")]:
        assert "no longer here" in client.post("/jobs/explore", data={"corpus": name}).json["error"]
        assert "no longer here" in client.post("/jobs/build", data={"sources": name}).json["error"]
    run = finished(workspace, client.post("/jobs/normalize/example"))
    assert (
        client.get(f"/results/{run.id}/download/{downloads.FILES}/{run.output}").status_code == 200
    )
    assert client.get(f"/results/{run.id}/download/../../../private.jsonl").status_code == 404
    assert workspace.runs.ids() == [run.id]


def test_a_strategy_is_chosen_from_the_list_and_is_never_a_file(client):
    form = {"source": ["", "mama"], "strategy": "mine.py:divide"}
    error = client.post("/jobs/syllabify", data=form).json["error"]
    assert error == "“Strategy”: choose from the list."


def test_the_server_holds_an_upload_to_its_limit(client, workspace, monkeypatch):
    monkeypatch.setattr(uploads, "UPLOAD_BYTES", 10)
    assert "over the limit" in upload(client, "a.txt").json["error"]
    assert not list(workspace.folder.rglob("*.txt"))


def test_errors_come_in_the_chosen_script_with_the_labels_of_the_form(client, workspace):
    workspace.choose_locale("sr-Cyrl")
    error = client.post("/jobs/attribute").json["error"]
    assert (
        error == "„Текстови могућих аутора“: ово поље је обавезно; попуните га и покушајте поново."
    )


@pytest.mark.parametrize("path", ["/", "/corpora/", "/results/", "/jobs/compare"])
def test_a_screen_follows_a_change_of_language(path, client, workspace):
    client.get(path)
    client.post("/language", data={"locale": "sr-Cyrl"})
    assert client.get(path).text == create_app(workspace).test_client().get(path).text
    assert "Питања" in client.get(path).text


def test_a_missing_dictionary_is_offered(client, workspace, monkeypatch):
    pytest.importorskip("hunspell")
    from srstylo.text.spelling import dictionary

    monkeypatch.setattr(dictionary, "_usual_folders", lambda: [])
    monkeypatch.setattr(dictionary, "_found", dictionary.find_dictionary)
    run = finished(workspace, client.post("/jobs/restore/example"))
    assert 'href="/jobs/dictionary"' in client.get(f"/results/{run.id}/").text


def test_downloaded_novels_become_a_corpus(client, workspace, sample, monkeypatch):
    from corpus_tools.study.downloading import DownloadResult

    def download(name, output):
        return DownloadResult(shutil.copytree(sample / "known", output), 16, "")

    monkeypatch.setattr("corpus_tools.download", download)
    run = finished(workspace, client.post("/jobs/download", data={"name": "eltec-srp"}))
    assert run.command == ["srstylo", "corpus", "download", "eltec-srp", "--output", "eltec-srp"]
    assert len(workspace.corpora.open("ELTeC-srp")) == 16


def test_a_damaged_corpus_hides_no_other(client, workspace):
    (workspace.folder / "corpora" / "good.jsonl").write_text('{"text": "Dobar."}\n')
    (workspace.folder / "corpora" / "bad.jsonl").write_text('{"text": ')
    listing = client.get("/corpora/").text
    assert "1 text" in listing
    assert "cannot be read" in listing


@given(st.text())
def test_any_name_becomes_one_part_of_a_path(name):
    safe = file_name(name)
    assert safe.strip(". ")
    assert not set(safe) & set('/\\:<>"|?*\0')
    assert len(safe.encode()) <= 255


def test_a_users_words_stay_words_in_a_command():
    words = ["srstylo", "concordance", "inputs/Moji tekstovi.jsonl", 'a&b "c" 5%']
    assert shlex.split(shell_line(words, windows=False)) == words
    line = 'srstylo concordance "inputs/Moji tekstovi.jsonl" "a&b ""c"" 5"^%""'
    assert shell_line(words, windows=True) == line


def test_the_windows_shortcut_allows_any_user_name():
    name, content = launcher([r"C:\Users\Đorđe 100%\python.exe", "-m", "srstylo"], "win32")
    assert name == "srstylo.cmd"
    assert content.index("chcp 65001") < content.index(r'"C:\Users\Đorđe 100%%\python.exe" "-m"')


def test_the_shortcut_lands_on_the_desktop(served, tmp_path, monkeypatch):
    # No variable moves Windows's desktop, so the command runs in this process.
    monkeypatch.setattr("srstylo.ui.shortcut.user_desktop_path", lambda: tmp_path / "Desktop")
    monkeypatch.delenv("USERPROFILE", raising=False)
    ui.main(["--no-browser", "--shortcut", "--folder", str(served.folder)], standalone_mode=False)
    [shortcut] = (tmp_path / "Desktop").iterdir()
    assert str(served.folder) in shortcut.read_text("utf-8")
