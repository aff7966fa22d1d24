"""A file of each format version, as the release that introduced it wrote it. These files are never rewritten."""

from pathlib import Path

import pytest

import gapstat
from gapstat.io.saving import VERSION


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_it_opens_whole(version, tmp_path):
    verdict = gapstat.load(Path(__file__).parent / "data" / f"format_{version}.gapstat")  # of every third penguin
    penguins = gapstat.datasets.penguins()
    assert verdict.sizes.tolist() == [53, 41, 21] and len(verdict.confidence) == len(verdict.outliers) == 115
    assert verdict.predict(penguins.iloc[[1, 160, 300]]).tolist() == [0, 1, 2]
    assert verdict.at(5).predict(penguins.iloc[::3]).tolist() == verdict.labels_at(5).tolist()
    assert "high flipper_length_mm" in verdict.describe().description[1]
    verdict.to_html(tmp_path / "report.html")
    assert "The 115 rows fall into 3 groups" in (tmp_path / "report.html").read_text(encoding="utf-8")
