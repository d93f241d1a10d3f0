"""Fixtures that several folders of tests share."""

import os
import shutil

import pytest

# Tests start many processes, which would otherwise compile every module that they import.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


@pytest.fixture(scope="module")
def browser():
    """Headless Chromium. It ends with the module, as Playwright holds an event loop until then."""
    sync_api = pytest.importorskip("playwright.sync_api")
    installed = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
    with sync_api.sync_playwright() as playwright:
        path = installed or shutil.which(playwright.chromium.executable_path)
        if path is None:
            pytest.skip("Chromium is not installed")
        chromium = playwright.chromium.launch(executable_path=path)
        yield chromium
        chromium.close()


@pytest.fixture
def page(browser):
    """An offline tab. The test fails if its page has a script error or asks the network."""
    tab, faults = browser.new_page(offline=True, viewport={"width": 1280, "height": 720}), []
    tab.on("pageerror", faults.append)
    tab.on("request", lambda sent: sent.url.startswith(("file:", "data:")) or faults.append(sent))
    yield tab
    tab.close()
    assert faults == []
