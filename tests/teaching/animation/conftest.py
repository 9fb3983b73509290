import os
import shutil
import subprocess
from html import escape

import pytest
from playwright.sync_api import sync_playwright
from selenium import webdriver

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


@pytest.fixture(scope="module")
def screen():
    """WebKitGTK has no headless mode, so it gets a screen of its own."""
    if not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        pytest.skip("no WebKitWebDriver and Xvfb on PATH: the player is not tested in WebKit")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1024x900x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        yield f":{int(server.stdout.readline())}"
        server.terminate()


@pytest.fixture(scope="module")
def in_webkit(screen, tmp_path_factory):
    """Run a script in a page. A frame gives that its size, since a window cannot be so narrow."""
    service = webdriver.WebKitGTKService(
        shutil.which("WebKitWebDriver"), env=os.environ | {"DISPLAY": screen}
    )
    with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
        driver.set_script_timeout(300)

        def run(page, size, script):
            frame = f'<iframe style="width:{size[0]}px;height:{size[1]}px;border:0"'
            file = tmp_path_factory.mktemp("webkit") / "page.html"
            file.write_text(
                f'<meta charset=utf-8>{frame} srcdoc="{escape(page)}"></iframe>', "utf-8"
            )
            driver.get(file.as_uri())
            driver.switch_to.frame(0)
            return driver.execute_script(script)

        yield run
