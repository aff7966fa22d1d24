"""Run the code that each page of the built site shows, as a reader would copy it: in order, in an empty folder."""

import contextlib
import io
import sys
import tempfile
import traceback
import types
from pathlib import Path

import matplotlib
from bs4 import BeautifulSoup

TOO_SLOW = ("benchmarks", "calibration.html")  # each takes minutes, and says how to run it


def shown_code(page):
    "Its Python blocks, but for the signatures in reference entries."
    blocks = BeautifulSoup(page.read_text(encoding="utf-8"), "html.parser").select("pre.sourceCode.python")
    is_entry = [
        block.text.startswith(("def ", "class ")) and not block.find_parent(class_="cell-code") for block in blocks
    ]
    return [block.text for block, skipped in zip(blocks, is_entry, strict=True) if not skipped]


def problem_with(blocks):
    import matplotlib.pyplot as plt

    if any(line.lstrip().startswith("assert ") for block in blocks for line in block.splitlines()):
        return "It shows an assert. Show the result, and move the test to a hidden cell."
    sys.modules["__main__"] = reader = types.ModuleType("__main__")
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder), contextlib.redirect_stdout(io.StringIO()):
        try:
            for block in blocks:
                exec(block, vars(reader))
                plt.close("all")
        except Exception:
            return f"{block}\n{traceback.format_exc(limit=-2)}"


def main(site):
    matplotlib.use("agg")
    pages = [page for page in sorted(site.resolve().rglob("*.html")) if not any(part in str(page) for part in TOO_SLOW)]
    code = {page: shown_code(page) for page in pages}
    problems = [f"{page.name}: {problem}" for page, blocks in code.items() if (problem := problem_with(blocks))]
    print(f"Ran {sum(map(len, code.values()))} blocks from {len(pages)} pages.")
    sys.exit("\n\n".join(problems) or not any(code.values()))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
