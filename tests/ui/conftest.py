"""The real `srstylo ui`, and a real browser to use it with."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytest.importorskip("flask", reason="needs the ui extra")

# A stranger's plug-in, whose job goes on for as long as a file exists.
PLUG_IN = """
import os, time
from srstylo.progress import track
from srstylo.tables import Result, Table
from srstylo.ui.fields import Field
from srstylo.ui.jobs import Job, Topic

class Echo(Result):
    def tables(self):
        return [Table("Echo", ["Word"], [[self.word]])]
    def to_dict(self):
        return {"word": self.word}

def linger(word):
    for _ in track(range(10_000), "Lingering"):
        if not os.path.exists(os.environ["GATE"]):
            break
        time.sleep(0.02)
    echo = Echo()
    echo.word = word
    return echo

JOB = Job(name="linger", function="lingering:linger", title="Linger", summary="", button="Go",
          fields=[Field("word", "Word", positional=True, required=True)])
TOPIC = Topic(title="Wait", summary="", picture="pictures/text.html", jobs=[JOB])
"""


class Served:
    """`srstylo ui` in a process of its own, in English, with the plug-in above."""

    def __init__(self, home):
        self.folder, self.gate = home / "srstylo", home / "gate"
        self.folder.mkdir()
        (self.folder / "settings.json").write_text('{"locale": "en"}')
        (home / "lingering.py").write_text(PLUG_IN)
        (about := home / "lingering-1.dist-info").mkdir()
        (about / "METADATA").write_text("Metadata-Version: 2.1\nName: lingering\nVersion: 1\n")
        (about / "entry_points.txt").write_text("[srstylo.topics]\nwait = lingering:TOPIC\n")
        self._environment = os.environ | {"PYTHONPATH": str(home), "GATE": str(self.gate)}

    def start(self):
        command = [sys.executable, "-m", "srstylo", "ui", "--no-browser", "--folder", self.folder]
        self._process = subprocess.Popen(command, stdout=subprocess.PIPE, env=self._environment)
        self.address = self._process.stdout.readline().decode().strip()
        return self

    def stop(self):
        self._process.terminate()
        self._process.communicate()


@pytest.fixture(scope="session")
def served(tmp_path_factory):
    server = Served(tmp_path_factory.mktemp("ui")).start()
    yield server
    server.stop()


@pytest.fixture
def own_server(tmp_path):
    server = Served(tmp_path).start()
    yield server
    server.stop()


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api", reason="needs Playwright")
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("needs chromium on PATH")
    playwright.expect.set_options(timeout=60_000)
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium)


class User:
    """What a person does on the page, by the words that they see."""

    def __init__(self, page, server, cli):
        self.page, self.server, self._cli = page, server, cli

    def open(self, path=""):
        self.page.goto(self.server.address + path)

    def ask(self, question, tab=None):
        self.open()
        for name in filter(None, [question, tab]):
            self.follow(name)

    def follow(self, link):
        with self.page.expect_navigation():
            self.page.get_by_role("link", name=link, exact=True).first.click()

    def press(self, button):
        self.page.get_by_role("button", name=button, exact=True).first.click()

    def submit(self, button):
        with self.page.expect_navigation():
            self.press(button)

    def field(self, label):
        return self.page.get_by_role("group", name=label, exact=True)

    def give(self, label, *paths):
        """Choose files, or one folder, and wait until they are read or refused."""
        field = self.field(label)
        button = "Choose a folder" if paths[0].is_dir() else re.compile("Choose (a )?file")
        with self.page.expect_file_chooser() as chooser:
            field.get_by_role("button", name=button).click()
        field.evaluate("it => it.querySelector('.picker-card').replaceChildren()")
        chooser.value.set_files(paths[0] if paths[0].is_dir() else paths)
        field.locator("[data-state=ready], .alert:visible").first.wait_for()

    def run(self, button):
        """Start a job, and wait for its result."""
        self.submit(button)
        self.page.locator(".result, .job .alert:visible").wait_for()
        assert self.page.locator(".result").count(), self.page.inner_text(".job .alert")

    def download(self, link):
        with self.page.expect_download() as download:
            self.page.get_by_role("link", name=link).first.click()
        return Path(download.value.path()).read_bytes()

    def numbers(self):
        return json.loads(self.download("All the numbers"))

    def repeat_in_terminal(self, *more):
        """Run the command that the page shows, in the folder that it names."""
        _, *words = shlex.split(self.page.inner_text("#command"))
        folder = re.search("Run it in the folder (.*)", self.page.inner_text("aside"))[1]
        return self._cli(*words, *more, cwd=folder), Path(folder)


@pytest.fixture
def user(browser, served, cli):
    """Whatever a test does, no script may fail and nothing may be asked of another address."""
    context = browser.new_context(viewport={"width": 1366, "height": 650})
    context.set_default_timeout(60_000)
    user, faults = User(context.new_page(), served, cli), []
    context.on("weberror", lambda fault: faults.append(fault.error))
    context.on("request", lambda it: it.url.startswith(user.server.address) or faults.append(it))
    yield user
    context.close()
    assert not faults


@pytest.fixture
def no_drawing(monkeypatch):
    """Drawing is slow, and the tests in the browser do it."""
    monkeypatch.setattr("srstylo.ui.running.save_downloads", lambda *_: None)


@pytest.fixture
def desk(tmp_path, no_drawing):
    from desk import Desk

    desk = Desk(tmp_path / "srstylo")
    yield desk
    desk.workspace.close()
