"""Fail if a page of the built site links to a file or heading that is not there, or loads from another host."""

import sys
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit


class Page(HTMLParser):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self.ids: set[str] = {""}
        self.links: list[tuple[str, str]] = []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.ids |= {value for name, value in attrs if name == "id" and value}
        self.links += [(tag, value) for name, value in attrs if name in ("href", "src") and value]


site = Path(sys.argv[1]).resolve()
pages = {path: Page(path) for path in site.rglob("*.html")}
broken = []
for path, page in pages.items():
    for tag, link in page.links:
        url = urlsplit(link)
        if url.scheme or url.netloc:
            fine = tag == "a" or url.scheme == "data"
        else:
            target = (path.parent / unquote(url.path)).resolve() if url.path else path
            fine = target.exists() and (target not in pages or unquote(url.fragment) in pages[target].ids)
        broken += [f"{path.relative_to(site)}: {link}"] * (not fine)
print(*broken, f"{len(pages)} pages, {len(broken)} broken links", sep="\n")
sys.exit(bool(broken) or not pages)
