"""The page without a browser: what its script would send, to an application in this process."""

import io
from urllib.parse import unquote

from lxml import html

import srstylo
from srstylo.ui.app import create_app
from srstylo.ui.workspace import Workspace


class Desk:
    def __init__(self, folder):
        self.folder, self._app = folder, None
        self.start()

    def start(self):
        self.workspace = Workspace(self.folder)
        self.workspace.choose_locale("en")
        self.workspace.tidy()
        self.corpora, self.runs = self.workspace.corpora, self.workspace.runs
        # Making an application takes longer than all else, and it keeps nothing but this.
        self._app = self._app or create_app(self.workspace)
        self._app.config["WORKSPACE"] = self._app.jinja_env.globals["workspace"] = self.workspace
        self.client = self._app.test_client()

    def restart(self):
        self.workspace.close()
        self.start()

    def post(self, address, **form):
        answer = self.client.post(address, data=form).json
        assert "error" not in answer, answer
        return answer

    def refusal(self, address, **form):
        return self.client.post(address, data=form).json["error"]

    def screen(self, address):
        answer = self.client.get(address)
        assert answer.status_code == 200, answer.text
        return html.fromstring(answer.text)

    def words(self, address):
        return " ".join(self.screen(address).text_content().split())

    def upload(self, files):
        contents = [(io.BytesIO(text.encode()), "file") for text in files.values()]
        return self.post("/uploads", path=list(files), file=contents)["upload"]

    def drop(self, files, corpus="", **form):
        id = self.post("/intake/read", upload=self.upload(files), corpus=corpus, **form)["corpus"]
        self.corpora.tasks[id].wait()
        assert not self.corpora.tasks[id].error
        return self.corpora[id].id

    def run(self, address, **form):
        id = unquote(self.post(address, **form)["go"].split("/")[-2])
        self.runs.tasks[id].wait()
        run = self.runs.find(id)
        assert (run.state, run.error) == ("done", None)
        return run

    def on_disk(self, id):
        """The corpus as the command line reads it."""
        return srstylo.read_corpus(self.folder / "corpora" / f"{self.corpora[id].name}.jsonl")

    def authors(self, id):
        return {it.id: it.author for it in self.on_disk(id)}
