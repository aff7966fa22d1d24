"""Open the built site on a phone-sized screen: nothing may overflow, lack alt text, or come from another host."""

import shutil
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import sync_playwright

WIDTH = 360


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


def main(site):
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=site))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    address, problems = f"http://127.0.0.1:{server.server_port}/", set()

    def refuse(route):
        problems.add(f"The site requests {route.request.url}")
        route.abort()

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": WIDTH, "height": 700})
        page.route(lambda url: not url.startswith(address), refuse)
        for name in sorted(path.relative_to(site).as_posix() for path in site.rglob("*.html")):
            page.goto(address + name)
            if (width := page.evaluate("document.documentElement.scrollWidth")) > WIDTH:
                problems.add(f"{name} is {width} pixels wide")
            if page.evaluate("[...document.images].some(image => !image.alt)"):
                problems.add(f"{name} has a figure with no alt text")
        page.set_viewport_size({"width": 1200, "height": 800})
        page.goto(f"{address}index.html")
        page.keyboard.press("/")
        page.locator(".aa-Input").fill("standard error")
        page.locator(".aa-Panel").get_by_text("Rules for choosing k").first.wait_for()
    sys.exit("\n".join(sorted(problems)) or None)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
