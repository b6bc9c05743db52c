"""The page's own screens in Serbian. Its reports are those of the commands."""

import json
from urllib.parse import unquote

import pytest
from english import assert_serbian, words
from lxml import html

from srstylo.ui.app import create_app
from srstylo.ui.jobs import offered_topics
from srstylo.ui.workspace import Workspace

FORMS = [f"/jobs/{job.name}" for topic in offered_topics() for job in topic.jobs]
SHOWN = "//body//text() | //title/text() | //@placeholder | //@aria-label | //@title"


@pytest.fixture
def workspace(tmp_path):
    workspace = Workspace(tmp_path / "srstylo")
    workspace.choose_locale("sr-Cyrl")
    yield workspace
    workspace.close()


@pytest.fixture
def client(workspace):
    return create_app(workspace).test_client()


@pytest.mark.parametrize("path", ["/", "/corpora/", "/results/", "/nowhere", *FORMS])
def test_no_english_is_left_on_a_screen(path, client, workspace):
    page = client.get(path).text.replace(str(workspace.folder), "")
    assert_serbian(html.fromstring(page).xpath(SHOWN), words("English"))


@pytest.fixture
def failed(client, workspace):
    client.post("/intake/paste", data={"text": "mama", "title": "Reči", "author": ""})
    id = unquote(client.post("/jobs/explore", data={"corpus": "Reči"}).json["go"].split("/")[-2])
    workspace.runs.tasks[id].wait()
    return workspace.runs.find(id)


def test_a_stored_error_follows_a_change_of_language(failed, client, workspace):
    def screen():
        return client.get(f"/results/{failed.id}/", follow_redirects=True).text

    assert_serbian(html.fromstring(screen()).xpath("//*[contains(@class, 'alert')]//text()"))
    workspace.choose_locale("en")
    assert "exploring needs at least" in screen()


def test_an_error_that_was_stored_as_plain_english_is_still_shown(failed, client):
    record = failed.folder / "run.json"
    record.write_text(json.dumps(json.loads(record.read_bytes()) | {"error": "add {more} texts"}))
    assert "Add {more} texts." in client.get(f"/results/{failed.id}/", follow_redirects=True).text
