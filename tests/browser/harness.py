"""Builds sites with `kelapa web`, serves them on localhost, and opens them in a browser."""
import functools
import http.server
import os
import shutil
import subprocess
import tempfile
import threading
import time
import unittest
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from selenium import webdriver
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webdriver import WebDriver

HERE = Path(__file__).resolve().parent
IS_FIREFOX = os.environ.get("BROWSER") == "firefox"
PATIENCE = int(os.environ.get("PATIENCE", 60))
CHROMIUM_FLAGS = """--headless --use-angle=swiftshader --enable-unsafe-swiftshader --disable-quic --no-first-run
    --disable-background-networking --disable-component-update --disable-sync"""

# Each page gets this before its own scripts, since the drivers have no common way to read the console.
LISTENER = """<script>
window.logged = [];
for (const level of ["log", "warn", "error"]) {
  const write = console[level];
  console[level] = (...parts) => (logged.push(`${level} ${parts.join(" ")}`), write(...parts));
}
addEventListener("error", (event) => logged.push(`error ${event.message}`));
</script>"""

needs_chromium = unittest.skipIf(IS_FIREFOX, "it uses Chromium's debugging protocol")


def wait(is_done: Callable[[], Any], what: Callable[[], str] | str) -> None:
    deadline = time.monotonic() + PATIENCE
    while not is_done():
        assert time.monotonic() < deadline, f"expected {what() if callable(what) else what}"
        time.sleep(0.1)


def kelapa_web(*arguments: str | Path) -> subprocess.CompletedProcess[str]:
    command = [os.environ["KELAPA"]] if "KELAPA" in os.environ else ["cargo", "run", "-q", "-p", "kelapa-cli", "--"]
    return subprocess.run([*command, "web", *arguments], cwd=HERE, capture_output=True, text=True)


class Site:
    """A built site and its server."""

    def __init__(self, *arguments: str) -> None:
        self.temporary = tempfile.TemporaryDirectory()
        self.folder = Path(self.temporary.name)
        built = kelapa_web(*arguments, "-o", self.folder)
        assert built.returncode == 0, built.stderr
        self.requests: list[str] = []
        self.prelude = ""
        # The second half of this file is sent only once `rest_may_go` is set.
        self.held_back: str | None = None
        self.rest_may_go = threading.Event()
        self.server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Handler, self))
        threading.Thread(target=self.server.serve_forever, daemon=True).start()
        self.address = f"http://127.0.0.1:{self.server.server_port}/"

    def close(self) -> None:
        self.server.shutdown()
        self.server.server_close()
        self.temporary.cleanup()


class Handler(http.server.BaseHTTPRequestHandler):
    def __init__(self, site: Site, *arguments: Any) -> None:
        self.site = site
        super().__init__(*arguments)

    def do_GET(self) -> None:
        name = unquote(urlsplit(self.path).path)[1:] or "index.html"
        self.site.requests.append(name)
        if not (self.site.folder / name).is_file():
            return self.send_error(404)
        content = (self.site.folder / name).read_bytes()
        self.send_response(200)
        self.send_header("Cache-Control", "no-store")
        if name == "index.html":
            added = f"{LISTENER}<script>{self.site.prelude}</script>"
            content = content.replace(b"<canvas", added.encode() + b"<canvas")
            self.send_header("Content-Type", "text/html")
        self.end_headers()
        half = len(content) // 2
        self.wfile.write(content[:half])
        if name == self.site.held_back:
            self.site.rest_may_go.wait(PATIENCE)
        self.wfile.write(content[half:])

    def log_message(self, *_: Any) -> None:
        pass


def open_browser() -> WebDriver:
    if IS_FIREFOX:
        options = webdriver.FirefoxOptions()
        options.binary_location = find("firefox-esr")
        options.set_preference("webgl.force-enabled", True)
        # A page that is not the game's is never needed, so no request leaves this machine.
        options.set_preference("network.dns.disabled", True)
        return webdriver.Firefox(options=options, service=webdriver.firefox.service.Service(find("geckodriver"), log_path=os.devnull))
    options = webdriver.ChromeOptions()
    options.binary_location = find("chromium")
    for flag in CHROMIUM_FLAGS.split() + ["--no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(flag)
    return webdriver.Chrome(options=options, service=webdriver.chrome.service.Service(find("chromedriver")))


def find(program: str) -> str:
    place = shutil.which(program)
    assert place, f"{program} is not on PATH"
    return place


class PageTest(unittest.TestCase):
    """The tests of one site, which `BUILD` gives the arguments for. Each test starts with empty storage."""

    BUILD: tuple[str, ...]
    site: Site
    browser: WebDriver

    @classmethod
    def setUpClass(cls) -> None:
        cls.site = Site(*cls.BUILD)
        cls.addClassCleanup(cls.site.close)
        cls.browser = open_browser()
        cls.addClassCleanup(cls.browser.quit)

    def tearDown(self) -> None:
        self.site.prelude = ""
        self.run_script("localStorage.clear()")

    def open(self, width: int = 480, height: int = 270) -> None:
        """Loads the page with a canvas of this size, and waits for the game to start."""
        if IS_FIREFOX:
            prelude = f"document.documentElement.style.cssText = 'width: {width}px; height: {height}px';"
            self.site.prelude += prelude
        else:
            metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
            self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
        self.browser.get(self.site.address)
        wait(lambda: not self.browser.find_elements(By.ID, "kelapa-progress"), lambda: f"the game to start: {self.logged()}")
        self.canvas = self.browser.find_element(By.ID, "glcanvas")

    def run_script(self, script: str) -> Any:
        return self.browser.execute_script(script)

    def logged(self) -> list[str]:
        """The console's lines, each after its level."""
        return self.run_script("return logged")

    def hears(self, words: str) -> None:
        """Waits for a line of the console with these words."""
        wait(lambda: any(words in line for line in self.logged()), lambda: f"{words!r} in {self.logged()}")

    def shows(self, words: str) -> bool:
        return words in self.browser.find_element(By.TAG_NAME, "body").text

    def act(self) -> ActionChains:
        return ActionChains(self.browser, duration=50)

    def type(self, *keys: str) -> None:
        self.act().send_keys(*keys).perform()

    def photograph(self, name: str) -> None:
        if folder := os.environ.get("PICTURES"):
            self.browser.save_screenshot(f"{folder}/{name}.png")
