"""The real `orienteer demo` process, and its page in the Chromium that is on the path."""

import os
import shutil
import signal
import subprocess
import sys

import pytest
from playwright.sync_api import sync_playwright

_DEMO = """
import signal
from bot.host.demo import run_demo

signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell's background job inherits it ignored.
run_demo(print_only=False, seed=5)
"""


class Demo:
    def __init__(self, page):
        self.page = page

    def settle(self):
        self.page.wait_for_selector("body[aria-busy=false]")

    def view(self, person):
        """On a narrow screen, by way of its tab."""
        tab = self.page.locator(f"#people button[value={person}]")
        if tab.is_visible():
            tab.click()
        return self.page.locator(f"#{person}")

    def send(self, person, text):
        field = self.view(person).get_by_role("combobox", name="Command")
        field.press_sequentially(text)
        field.press("Enter")
        self.settle()
        return self.latest(person)

    def tap(self, person, label):
        self.view(person).get_by_role("button", name=label, exact=True).last.click()
        self.settle()
        return self.latest(person)

    def latest(self, person):
        return self.page.locator(f"#{person} article").last

    def text(self, person):
        return self.page.locator(f"#{person} .messages").text_content()


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which("chromium")
    assert chromium, "These tests need chromium on the path."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-background-networking"])


@pytest.fixture
def address():
    with subprocess.Popen(
        [sys.executable, "-c", _DEMO], stdout=subprocess.PIPE, encoding="utf-8", env={**os.environ, "BROWSER": "true"}
    ) as process:
        try:
            yield next(line.strip() for line in process.stdout if line.startswith("http://"))
            process.send_signal(signal.SIGINT)
            assert process.wait(20) == 0
        finally:
            process.kill()


@pytest.fixture(params=[1280, 390])
def demo(request, browser, address):
    """Fails if the page reports an error, loads anything from elsewhere, or ends wider than its window."""
    with browser.new_context(viewport={"width": request.param, "height": 800}) as context:
        page, faults = context.new_page(), []
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("console", lambda message: faults.append(message.text))
        page.on("request", lambda asked: asked.url.startswith(address) or faults.append(asked.url))
        page.goto(address)
        demo = Demo(page)
        demo.settle()
        yield demo
        assert page.evaluate("document.documentElement.scrollWidth") <= request.param
        assert faults == []
