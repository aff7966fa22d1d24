"""`help()` must be enough: every public parameter and field is explained, and every example runs."""

import dataclasses
import doctest
import inspect

import matplotlib.pyplot as plt
import numpy as np
import pytest

import gapstat
from gapstat.core.recipes import Treatment
from gapstat.core.results import Result
from gapstat.verdict.boundaries import Boundary, Split
from gapstat.verdict.opinions import Opinion


def family(kind):
    return [kind, *(each for child in kind.__subclasses__() for each in family(child))]


PUBLIC = [getattr(gapstat, name) for name in gapstat.__all__ if name != "datasets"]
RESULTS = [each for each in family(Result) if each.__module__.startswith("gapstat.")]
RECORDS = [*RESULTS, Boundary, Split, Opinion, Treatment]


@pytest.mark.parametrize("thing", PUBLIC, ids=lambda thing: thing.__name__)
def test_every_parameter_is_explained(thing):
    assert [name for name in inspect.signature(thing).parameters if f"`{name}`" not in thing.__doc__] == []
    assert ">>>" in thing.__doc__ and (inspect.isclass(thing) or "Returns" in thing.__doc__)


@pytest.mark.parametrize("record", RECORDS, ids=lambda record: record.__name__)
def test_every_field_is_explained(record):
    names = [each.name for each in dataclasses.fields(record)] if dataclasses.is_dataclass(record) else record._fields
    properties = [name for name, value in vars(record).items() if isinstance(value, property)]
    text = " ".join(kind.__doc__ or "" for kind in record.__mro__)
    assert [name for name in [*names, *properties] if not name.startswith("_") and f"`{name}" not in text] == []


@pytest.mark.parametrize("thing", PUBLIC + RESULTS, ids=lambda thing: thing.__name__)
def test_examples(thing, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for example in doctest.DocTestFinder().find(thing, globs={"gapstat": gapstat, "np": np}):
        assert not doctest.DocTestRunner().run(example).failed
    plt.close("all")
