"""`reuse`, `readability` and `hyphenate` on the page, beside the command line."""

import pytest

expect = pytest.importorskip("playwright.sync_api").expect


def test_who_copied_from_whom(user, sample, cli):
    news = sample.parent / "ui" / "examples" / "news.jsonl"
    user.ask("Which texts are alike?", "Who copied from whom")
    user.give("Texts", news)
    user.run("Find the passages")
    expect(user.page.frame_locator("iframe").locator(".sides")).to_have_count(2)
    assert user.numbers() == cli("reuse", news, "--json").json


def test_readability_by_author(user, sample, cli):
    user.ask("How does it divide into syllables?", "Readability")
    user.give("Texts", sample / "known")
    user.page.get_by_label("Count by").select_option("author")
    user.run("Measure the texts")
    assert user.numbers() == cli("readability", sample / "known", "--by", "author", "--json").json


def test_the_untouched_form_gives_soft_hyphens(user):
    user.ask("How does it divide into syllables?", "Hyphenate")
    user.page.get_by_role("textbox", name="Your text").fill("Мајка i oko")
    user.run("Hyphenate")
    assert user.download("Download").decode() == "Мај\xadка i oko"
