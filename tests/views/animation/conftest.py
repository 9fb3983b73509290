import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

# For each kind of browser: the names of its program, and what Playwright needs to drive it.
BROWSERS = {
    "chromium": (["chromium", "chromium-browser", "google-chrome"], None),
    "firefox": (["firefox", "firefox-esr"], "moz-firefox"),
}
KIND = os.environ.get("JUMPGRAPH_BROWSER", "chromium")


@pytest.fixture(scope="module")
def browser():
    names, channel = BROWSERS[KIND]
    found = map(shutil.which, [os.environ.get(KIND.upper(), ""), *names])
    program = next(filter(None, found), None)
    if not program:
        pytest.skip(f"no {KIND} on PATH: the player is not tested")
    with sync_playwright() as playwright:
        yield playwright[KIND].launch(executable_path=program, channel=channel)


@pytest.fixture
def show(browser, tmp_path):
    """Open a page. Any console message, error or request for anything else fails the test."""
    pages = []
    trouble = []

    def open_page(html, size=(1280, 720), has_touch=False):
        if has_touch and KIND == "firefox":
            pytest.skip("Playwright cannot tap in Firefox")
        viewport = {"width": size[0], "height": size[1]}
        page = browser.new_page(viewport=viewport, has_touch=has_touch)
        pages.append(page)
        page.on("console", lambda message: trouble.append(message.text))
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("request", lambda r: r.url.startswith(("file:", "data:")) or trouble.append(r.url))
        (file := tmp_path / "page.html").write_text(html, encoding="utf-8")
        page.goto(file.as_uri())
        return page

    yield open_page
    for page in pages:
        page.close()
    assert trouble == []
