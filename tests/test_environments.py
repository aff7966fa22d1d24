"""gapstat beside other libraries and under their settings. Each test runs a Python process of its own."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import gapstat

BLOBS = "import gapstat; X = gapstat.datasets.blobs().X\n"


def output(script, folder, **variables):
    (folder / "script.py").write_text(script, encoding="utf-8")
    done = subprocess.run(
        [sys.executable, "script.py"], cwd=folder, env=os.environ | variables, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def test_a_change_to_a_shared_kernel_reaches_its_cached_callers(tmp_path):
    shutil.copytree(Path(gapstat.__file__).parent, tmp_path / "gapstat", ignore=shutil.ignore_patterns("__pycache__"))
    script = """
import numpy as np
from gapstat.kernels.neighbours import _search, nearest_neighbours
print(nearest_neighbours(np.zeros((1, 1)), np.ones((1, 1)), 1)[1].item(), len(_search.stats.cache_hits))
"""
    assert [output(script, tmp_path) for _ in range(2)] == ["1.0 0", "1.0 1"]
    lanes = tmp_path / "gapstat" / "kernels" / "lanes.py"
    lanes.write_bytes(lanes.read_bytes().replace(b"to_c = filled(tiles, 0)", b"to_c = filled(tiles, 3.0)"))
    assert output(script, tmp_path) == "2.0 0"


def test_importing_changes_nothing_for_other_numba_code(tmp_path):
    script = "import gapstat, numba\nexec('def f(x): return x + 1', space := {})\nprint(numba.njit(space['f'])(1))"
    assert output(script, tmp_path) == "2"


def test_without_the_compiler(tmp_path):
    script = BLOBS + "print(gapstat.gap_statistic(X, range(2, 5), n_refs=2).k, gapstat.assess(X[:60]).k)"
    assert output(script, tmp_path, NUMBA_DISABLE_JIT="1", PYTHONWARNINGS="error::RuntimeWarning") == "3 3"


def test_the_multiprocessing_backend(tmp_path):
    script = """
import joblib
if __name__ == "__main__":
    for method in (gapstat.gap_statistic, gapstat.assess):
        local = method(X).to_dict()
        with joblib.parallel_config(backend="multiprocessing"):
            print(method(X, n_jobs=2).to_dict() == local)
"""
    assert output(BLOBS + script, tmp_path).split() == ["True", "True"]


def test_leiden_uses_nothing_that_scanpy_has_deprecated(tmp_path):
    script = """
import warnings, numpy, scanpy
for kind in (FutureWarning, UserWarning):
    warnings.simplefilter("error", kind)
print(gapstat.recommend_resolution(numpy.tile(X, 30), [0.1]).k)
"""
    assert output(BLOBS + script, tmp_path) == "3"
