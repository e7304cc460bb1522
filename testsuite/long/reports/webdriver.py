"""Headless Chromium, through the few WebDriver commands that the checks need."""

import base64
import json
import os
import re
import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

from workloads.process import Failure

TAB, ENTER = "\ue004", "\ue007"
PATIENCE_SECONDS = 60
NAME_IN_FOCUS = """(e => e.ariaLabel ?? (e.labels?.[0] ?? e).textContent.trim())
    (document.activeElement)"""
OPTIONS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --window-size=1180,900""".split()


class Browser:
    def __init__(self, port: int, profile: Path) -> None:
        self.connection = HTTPConnection("127.0.0.1", port)
        self.session = ""
        options = [*OPTIONS, f"--user-data-dir={profile}", *["--no-sandbox"] * (os.geteuid() == 0)]
        wanted = {
            "goog:chromeOptions": {"binary": shutil.which("chromium"), "args": options},
            "goog:loggingPrefs": {"browser": "WARNING"},
        }
        self.session = (
            "/" + self.ask("POST", "", {"capabilities": {"alwaysMatch": wanted}})["sessionId"]
        )

    def ask(self, method: str, command: str, body: object = None) -> Any:
        text = None if body is None else json.dumps(body)
        self.connection.request(method, f"/session{self.session}{command}", text)
        response = self.connection.getresponse()
        value = json.load(response)["value"]
        if response.status != 200:
            raise Failure(f"the browser refused {command}: {value['message']}")
        return value

    def open(self, page: Path, place: str = "") -> None:
        self.ask("POST", "/url", {"url": page.as_uri() + place})

    def value(self, expression: str) -> Any:
        return self.ask("POST", "/execute/sync", {"script": f"return {expression}", "args": []})

    def expect(self, expression: str, wanted: object) -> None:
        """Wait until the page's EXPRESSION has that value."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while (got := self.value(expression)) != wanted:
            if time.monotonic() > deadline:
                raise Failure(f"{expression} is {got!r}, not {wanted!r}")
            time.sleep(0.05)

    def expect_texts(self, selector: str, wanted: list[str]) -> None:
        self.expect(
            f"[...document.querySelectorAll({json.dumps(selector)})].map(e => e.textContent)",
            wanted,
        )

    def press(self, keys: str) -> None:
        strokes = [{"type": way, "value": key} for key in keys for way in ("keyDown", "keyUp")]
        self.ask(
            "POST", "/actions", {"actions": [{"type": "key", "id": "keys", "actions": strokes}]}
        )

    def tab_to(self, text: str) -> None:
        for _ in range(100):
            self.press(TAB)
            if self.value(NAME_IN_FOCUS) == text:
                return
        raise Failure(f"the tab key never reaches '{text}'")

    def save_picture(self, path: Path) -> None:
        path.write_bytes(base64.b64decode(self.ask("GET", "/screenshot")))


@contextmanager
def chromium(directory: Path) -> Iterator[Browser]:
    """Any error or blocked request on the pages is a failure."""
    if not shutil.which("chromedriver"):
        raise Failure("chromedriver is missing; run '.packaging/prerequisites reports'")
    with subprocess.Popen(
        ["chromedriver", "--port=0"], stdout=subprocess.PIPE, text=True
    ) as driver:
        try:
            found = (re.search(r"successfully on port (\d+)", line) for line in driver.stdout or [])
            browser = Browser(int(next(filter(None, found))[1]), directory / "chromium")
            try:
                yield browser
                if messages := browser.ask("POST", "/se/log", {"type": "browser"}):
                    raise Failure(f"the page logged {messages}")
            finally:
                browser.ask("DELETE", "")
        finally:
            driver.terminate()
