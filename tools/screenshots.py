"""Takes the manual's pictures of the page and of a report: `python tools/screenshots.py`.

It needs the `ui` and `test` extras, and chromium on PATH.
"""

import io
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Page, sync_playwright

import srstylo

ROOT = Path(__file__).parent.parent
SAMPLE = ROOT / "srstylo" / "sample"
# These name the folder of whoever takes the pictures.
PRIVATE = ".colophon, aside section:last-child"


def save(page: Page, name: str, height: int = 640) -> None:
    page.mouse.move(0, 0)
    page.wait_for_timeout(600)
    page.locator(PRIVATE).evaluate_all("all => all.forEach(it => it.remove())")
    shot = page.screenshot(clip={"x": 0, "y": 0, "width": 1265, "height": height})
    keep(shot, ROOT / "docs" / "images" / f"{name}.png")


def keep(shot: bytes, path: Path) -> None:
    Image.open(io.BytesIO(shot)).convert("RGB").quantize(256).save(path, optimize=True)


def go(page: Page, selector: str) -> None:
    with page.expect_navigation():
        page.click(selector)


def run(page: Page, button: str) -> None:
    go(page, button)
    page.wait_for_selector(".result")
    page.wait_for_selector(".waiting", state="detached")


def take(page: Page, address: str) -> None:
    for locale, name in [("en", "first-screen"), ("sr-Latn", "prvi-ekran")]:
        page.goto(address)
        go(page, f"[value={locale}]")
        save(page, name, 600)

    page.goto(f"{address}jobs/attribute")
    page.set_input_files("[data-role=folder] >> nth=0", SAMPLE / "known")
    page.wait_for_selector("[data-state=ready]")
    save(page, "tekstovi")
    page.set_input_files("[data-role=files] >> nth=1", SAMPLE / "unknown" / "satirist.txt")
    page.wait_for_selector("[data-state=ready] >> nth=1")
    run(page, ".submit button")
    save(page, "rezultat")

    page.goto(f"{address}jobs/build")
    run(page, ".heading button")
    go(page, ".next-step .primary")
    go(page, ".side-list a:has-text('P. P.')")
    save(page, "potpisi")

    page.goto(f"{address}jobs/sample-words")
    run(page, ".heading button")
    go(page, ".next-step .primary")
    go(page, ".side-list a:has-text('ozbiljan')")
    for gap in ["o-z", "i-lj"]:
        page.get_by_label(gap).check()
    save(page, "slogovi", 600)


def take_evidence(page: Page, report: Path) -> None:
    result = srstylo.attribute(SAMPLE / "known", SAMPLE / "unknown" / "storyteller.txt")
    srstylo.write_report(result, report)
    page.set_viewport_size({"width": 940, "height": 920})
    page.goto(report.as_uri())
    keep(page.screenshot(), ROOT / "docs" / "evidence.png")


def main() -> None:
    with TemporaryDirectory() as folder, sync_playwright() as driver:
        command = [sys.executable, "-m", "srstylo", "ui", "--no-browser", "--folder", folder]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
                page = browser.new_page(viewport={"width": 1280, "height": 640})
                take(page, server.stdout.readline().strip())
                take_evidence(page, Path(folder) / "evidence.html")
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
