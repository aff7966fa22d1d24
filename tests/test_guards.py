"""Every refusal names its cause. Each case here fails if its guard is taken out."""

from functools import cache

import anndata
import numpy as np
import pandas as pd
import pytest
from pytest import raises
from scipy import sparse
from scipy.spatial.distance import cdist
from sklearn.cluster import AgglomerativeClustering

import gapstat
from gapstat import assess, cluster_indices, datasets, gap_statistic, mixture_bic, pairwise_dispersion
from gapstat.cli.command import main
from gapstat.core import capacity
from gapstat.core.sheets import as_sheet
from gapstat.core.tables import Source
from gapstat.io.files import Dialect, read_file
from gapstat.validation.battery import simulate
from gapstat.verdict.cells import as_the_graph_sees

X, TRUTH = datasets.blobs()
DISTANCES = cdist(X, X)
WORDS = sparse.random_array((60, 60_000), density=1e-3, rng=0, format="csr")


@cache
def noise(rows, columns=1):
    return np.random.default_rng(0).normal(size=(rows, columns))


def ones(*shape):
    return np.broadcast_to(1.0, shape)


def twins():
    return pd.DataFrame(np.column_stack([X, noise(150)]), columns=["a", "a", "b"])


def on_a_graph():
    links = sparse.csr_matrix((DISTANCES < 0.7) * 1.0)
    return assess(anndata.AnnData(X, obsp={"connectivities": links}, uns={"neighbors": {}}), neighbors_key="neighbors")


REFUSALS = {
    "50,001 columns is past": lambda: gap_statistic(ones(2, 50_001)),
    "20,000,001 rows is past": lambda: gap_statistic(ones(20_000_001, 1)),
    "20,000,002 rows is past": lambda: assess(sparse.coo_array((20_000_002, 60_000))),
    "5,000,001 columns is past": lambda: assess(sparse.csr_array((50, 5_000_001))),
    "50,002 columns is past": lambda: as_sheet(Source(pd.DataFrame([["a"] * 50_002]))),
    "1,001 clusters is past": lambda: gap_statistic(X, [1001]),
    "1,001 groups is past": lambda: cluster_indices(noise(2002), np.arange(2002) // 2),
    "for n_refs is past": lambda: gap_statistic(X, n_refs=10**9),
    "for n_pairs is past": lambda: gapstat.cluster_stability(X, n_pairs=10**9),
    "for n_splits is past": lambda: gapstat.prediction_strength(X, n_splits=10**9),
    "A tree needs every pair": lambda: gap_statistic(noise(50_001), clusterer=AgglomerativeClustering()),
    "2,001 columns is past": lambda: mixture_bic(noise(2010, 2001), [1]),
    "Fit the mixtures to a random sample": lambda: mixture_bic(noise(2_000_001), [1]),
    "200,001 rows is past": lambda: pairwise_dispersion(noise(200_001), np.arange(200_001) % 500),
    "ks is empty": lambda: gap_statistic(X, []),
    "Unknown rule 'best'": lambda: gap_statistic(X, rule="best", clusterer=lambda X, k: 1 / 0),
    "Unknown rule 'worst'": lambda: gap_statistic(X, n_refs=2).with_rule("worst"),
    "Unknown dispersion 'wide'": lambda: gap_statistic(X, dispersion="wide"),
    "Unknown dispersion 'weighted'": lambda: pairwise_dispersion(X, TRUTH, "weighted"),
    "Unknown family": lambda: simulate("unicorns", 0),
    "alpha must be between": lambda: assess(X, alpha=0.9),
    "cosine": lambda: mixture_bic(X, metric="cosine"),
    "references is empty": lambda: gapstat.compare_references(X, references=[]),
    "2 ready references": lambda: gap_statistic(X, reference=[X, X], n_refs=7),
    "only one row": lambda: gapstat.draw_reference([[1, 2]]),
    "NaN as a label": lambda: gap_statistic(X, clusterer=lambda X, k: np.where(X[:, 0] > 4, np.nan, 0)),
    "nothing to compare": lambda: gap_statistic(X, [1, 2, 3], clusterer=lambda X, k: np.zeros(len(X))),
    "takes distances": lambda: gapstat.silhouette_curve(
        X, clusterer=AgglomerativeClustering(metric="precomputed", linkage="average"), metric="euclidean"
    ),
    "indices are undefined": lambda: cluster_indices(np.ones((6, 2)), [0, 1] * 3),
    "no groups to judge": lambda: assess(X, labels=[-1] * 150),
    "key_added names a column": lambda: assess(X, key_added="groups"),
    "got 'leiden' for a ndarray": lambda: gapstat.recommend_resolution(X, key_added="leiden"),
    "does not follow the embedding": lambda: as_the_graph_sees(noise(150, 2), sparse.csr_array(DISTANCES < 0.5)),
    "tree has levels": lambda: assess(X).at(99),
    "new cells have no place": lambda: on_a_graph().predict(X),
    "X has 3 columns": lambda: assess(X).predict(noise(5, 3)),
    "X has 7 columns": lambda: assess(WORDS).predict(WORDS[:, :7]),
    "distance to all 150 rows": lambda: assess(DISTANCES, metric="precomputed").predict(X),
    "a missing value": lambda: assess(X, prepare=False).predict([[0, np.nan]]),
    "share a name": lambda: assess(twins()).predict(twins().iloc[:, ::-1]),
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_bad_input(cause):
    with raises(ValueError, match=cause):
        REFUSALS[cause]()


HUNGRY = {
    "The verdict": lambda: assess(noise(6000, 50)),
    "Clustering with k-means": lambda: gap_statistic(noise(400_000)),
    "Fitting mixtures": lambda: mixture_bic(noise(30_000)),
    "Repeating the rows": lambda: gap_statistic(X, sample_weight=[10_000] * 150),
    "Reducing the sparse matrix": lambda: assess(sparse.eye_array(60_000, format="csr")),
    "groups against truth": lambda: cluster_indices(noise(3000), np.arange(3000) // 3, np.arange(3000)),
}


@pytest.mark.parametrize("cause", HUNGRY)
def test_too_little_memory(cause, monkeypatch):
    monkeypatch.setattr(capacity, "free_memory", lambda: 0)
    with raises(MemoryError, match=cause):
        HUNGRY[cause]()


def test_files_that_cannot_be_read(tmp_path, monkeypatch):
    (tmp_path / "old.xls").write_text("a,b\n1,2\n")
    with raises(ValueError, match=r"does not read \.xls"):
        read_file(tmp_path / "old.xls", Dialect())
    np.savez(tmp_path / "other.npz", about=np.frombuffer(b'{"format": "other", "version": 9}', np.uint8))
    with raises(ValueError, match="not a saved verdict"):
        gapstat.load(tmp_path / "other.npz")
    monkeypatch.setattr("gapstat.io.files.find_spec", lambda name: None)
    with raises(ImportError, match="needs anndata"):
        read_file(tmp_path / "cells.h5ad", Dialect())


def test_a_separator_is_one_character(capsys):
    with raises(SystemExit):
        main(["table.csv", "--sep", "::"])
    assert "one character" in capsys.readouterr().err
