"""Agreement with R's cluster, fpc and mclust. data/make_r_values.R made the stored values."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.cluster import AgglomerativeClustering

import gapstat
from gapstat.methods.rules import RULES

HERE = Path(__file__).parent
R = json.loads((HERE / "data" / "r_values.json").read_text())
MEASUREMENTS = pd.read_csv(HERE.parent / "examples" / "penguins.csv").iloc[:, 2:6].dropna()
X = (MEASUREMENTS - MEASUREMENTS.mean()) / MEASUREMENTS.std()


@pytest.mark.parametrize("dispersion", ["distance", "squared"])
def test_clusgap_exactly_with_its_references(dispersion):
    known = R["exact"][dispersion]
    data, references = np.reshape(known["data"], (-1, 2)), np.reshape(known["references"], (4, -1, 2))
    ward = AgglomerativeClustering()
    result = gapstat.gap_statistic(data, range(1, 6), reference=references, clusterer=ward, dispersion=dispersion)
    assert result.gap == approx(known["gap"], abs=1e-8)
    assert result.s == approx(known["s"], abs=1e-8)
    assert result.log_w - np.log(2) == approx(known["log_w"], abs=1e-8)


@pytest.mark.parametrize("reference", ["pca", "box"])
def test_clusgap_with_our_references_and_engine(reference):
    known = R["simulated"][reference]
    result = gapstat.gap_statistic(X, range(1, 7), reference=reference, n_refs=1000)
    assert result.gap == approx(known["gap"], abs=0.008)
    assert result.s == approx(known["s"], rel=0.2)


@pytest.mark.parametrize("rule", RULES)
def test_maxse(rule):
    ours = [gapstat.select_k(range(1, 8), curve["gap"], curve["s"], rule) for curve in R["curves"]]
    assert ours == [curve[rule][0] for curve in R["curves"]]


def test_cluster_stats():
    three, five = (AgglomerativeClustering(k).fit_predict(X) for k in (3, 5))
    indices = gapstat.cluster_indices(X, three, five)
    for name in ("silhouette", "calinski_harabasz", "ari"):
        assert [getattr(indices, name)] == approx(R[name])
    assert [gapstat.within_dispersion(X, three)] == approx(R["within"])


def test_clusterboot():
    assert np.sort(gapstat.cluster_stability(X, [3], n_pairs=200).jaccard[3]) == approx(R["jaccard"], abs=0.03)


def test_prediction_strength():
    assert gapstat.prediction_strength(X, range(1, 6), n_splits=200).mean == approx(R["prediction_strength"], abs=0.04)


@pytest.mark.parametrize("covariance", R["bic"])
def test_mclust_bic_with_the_sign_flipped(covariance):
    assert -gapstat.mixture_bic(X, [1, 2], covariance=covariance).bic == approx(R["bic"][covariance], abs=0.5)


def test_mclust_icl():
    result = gapstat.mixture_bic(X, [3])
    assert -result.bic == approx(R["bic_3"], abs=0.5)
    assert -result.icl == approx(R["icl_3"], abs=2)
