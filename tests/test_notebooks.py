"""Run each notebook's examples and tests against the exported package, so that what ships is what is tested."""

import importlib
import re
import sys
import types
from pathlib import Path

import matplotlib.pyplot as plt
import nbformat
import pytest

NBS = Path(__file__).parent.parent / "nbs"
NOTEBOOKS = sorted(path for path in NBS.rglob("*.ipynb") if ".ipynb_checkpoints" not in path.parts)
NOT_A_TEST = re.compile(r"^# ?\| *(export|eval: false)|\bshow_doc\b", re.MULTILINE)


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.relative_to(NBS).with_suffix("").as_posix())
def test_notebook(path, monkeypatch):
    cells = [cell.source for cell in nbformat.read(path, as_version=4).cells if cell.cell_type == "code"]
    notebook = types.ModuleType("__main__")
    if exported := re.search(r"^# ?\| *default_exp ([\w.]+)", "\n".join(cells), re.MULTILINE):
        module = importlib.import_module(f"gapstat.{exported[1]}".removesuffix(".__init__"))
        vars(notebook).update({name: value for name, value in vars(module).items() if not name.startswith("__")})
    monkeypatch.chdir(path.parent)
    monkeypatch.setitem(sys.modules, "__main__", notebook)
    for number, source in enumerate(cells, start=1):
        if not NOT_A_TEST.search(source):
            exec(compile(source, f"{path.name}, code cell {number}", "exec"), vars(notebook))
            plt.close("all")
