"""Kinds of fault that people have reported in other tools for this job."""

import subprocess
import sys

import numpy as np
import pytest
from pytest import approx, raises
from scipy import sparse
from sklearn.cluster import AgglomerativeClustering, KMeans
from sklearn.datasets import make_blobs

import gapstat
from gapstat import assess, cluster_stability, datasets, gap_statistic, mixture_bic

BLOBS = datasets.blobs().X


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def slices(X, k):
    return np.argsort(np.argsort(X[:, 0])) * k // len(X)


def on_paper(X, labels):
    return sum(((X[labels == label] - X[labels == label].mean(axis=0)) ** 2).sum() for label in set(labels))


def test_the_gap_uses_the_mean_of_the_logs(rng):
    X, references = rng.normal(size=(20, 2)), [rng.uniform(size=(20, 2)) * width for width in range(1, 6)]
    expected = np.array([on_paper(reference, slices(reference, 2)) for reference in references])
    [gap] = gap_statistic(X, [2], reference=references, clusterer=slices).gap + np.log(on_paper(X, slices(X, 2)))
    assert gap == approx(np.log(expected).mean())
    assert gap != approx(np.log(expected.mean()), abs=0.1)


def test_the_clusterer_sees_the_data_and_exactly_n_refs_references():
    seen = []

    def recording(X, k):
        seen.append((X.tobytes(), k))
        labels = slices(X, k)
        X[:] = 0  # it may do as it likes with its copy
        return labels

    X = BLOBS.copy()
    result = gap_statistic(X, [2, 3], n_refs=7, clusterer=recording)
    assert len(seen) == len(set(seen)) == 2 * 8 and len({matrix for matrix, _ in seen}) == 8
    assert (BLOBS.tobytes(), 3) in seen and np.array_equal(X, BLOBS)
    assert np.exp(result.log_w[1]) == approx(on_paper(BLOBS, slices(BLOBS, 3)))


@pytest.mark.parametrize(
    "option",
    [
        {"n_refs": 9},
        {"reference": "box"},
        {"clusterer": AgglomerativeClustering()},
        {"rule": "global_max"},
        {"dispersion": "distance"},
        {"dispersion": "weighted"},
        {"log": False},
        {"ddof": 0},
        {"random_state": 1},
    ],
    ids=str,
)
def test_every_option_takes_effect(option):
    X = datasets.triangle().X
    default, changed = gap_statistic(X, range(1, 5)), gap_statistic(X, range(1, 5), **option)
    assert default.k != changed.k or not np.allclose([default.gap, default.s], [changed.gap, changed.s])


def test_w_is_pooled_like_inertia():
    X, labels = make_blobs([10, 200], centers=[[0, 0], [30, 0]], random_state=0)
    inertia = KMeans(2, n_init=10, random_state=0).fit(X).inertia_
    assert gapstat.within_dispersion(X, labels) == approx(inertia)
    assert np.exp(gap_statistic(X, [2]).log_w[0]) == approx(inertia)


def test_the_defaults_find_the_blobs_with_every_seed():
    assert {gap_statistic(BLOBS, range(1, 15), random_state=seed).k for seed in range(20)} == {3}


@pytest.mark.parametrize("method", [gap_statistic, cluster_stability, gapstat.prediction_strength, mixture_bic, assess])
def test_one_seed_gives_one_answer_for_any_workers(method, rng):
    X = rng.normal(size=(300, 40)) + 4 * rng.integers(2, size=(300, 1))
    before = repr(np.random.get_state())  # noqa: NPY002
    first, *others = (method(X, n_jobs=n_jobs).to_dict() for n_jobs in (1, 2, 4))
    assert all(other == first for other in others)
    assert repr(np.random.get_state()) == before  # noqa: NPY002


def test_w_never_rises_on_skewed_counts(rng):
    result = gap_statistic(rng.negative_binomial(1, 0.1, (100, 10)), range(1, 31))
    assert (np.diff(result.log_w) < 0).all() and (np.diff(result.ref_log_w) < 0).all()


def test_the_result_says_when_the_search_ran_out_or_the_rules_disagree():
    X = make_blobs(600, 10, centers=12, random_state=0)[0]
    assert "search ran out" in repr(gap_statistic(X, range(1, 9)))
    assert "rules disagree" in repr(gap_statistic(datasets.triangle().X, reference="box"))
    assert "ran out" not in repr(gap_statistic(BLOBS))


@pytest.mark.parametrize("largest", [5, 10, 20])
def test_one_gaussian_is_one_group_whatever_the_limit(largest, rng):
    X = rng.normal(size=(200, 2))
    assert assess(X).k == gap_statistic(X, range(1, largest + 1)).k == 1
    stability = cluster_stability(X, range(2, largest + 1))
    assert len(stability.to_frame().reference_mean) == largest - 1 and "References with no clusters" in repr(stability)


def test_no_clusters_in_a_gaussian_or_a_skewed_mode(rng):
    assert assess(rng.normal(size=(300, 5))).k == assess(rng.lognormal(size=(300, 2))).k == 1


@pytest.mark.parametrize("angle", [0, 0.6])
def test_bic_finds_long_parallel_groups(angle, rng):
    X = rng.normal(size=(400, 2)) * [20, 0.3] + np.repeat([[0, 0], [0, 3]], 200, axis=0)
    X = X @ [[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]]
    assert mixture_bic(X).k == assess(X).k == 2


@pytest.mark.parametrize("method", [gap_statistic, cluster_stability, gapstat.prediction_strength])
def test_a_clusterer_that_makes_the_wrong_count_gets_no_score(method):
    def singletons(X, k):
        return np.arange(len(X))

    def one_label(X, k):
        return np.zeros(len(X))

    def at_most_three(X, k):
        return slices(X, min(k, 3))

    with raises(ValueError, match=r"singletons made .* 150 for k = 2"):
        method(BLOBS, clusterer=singletons)
    with raises(ValueError, match=r"one_label made .* 1 for k = 2"):
        method(BLOBS, clusterer=one_label)
    result = method(BLOBS, range(2, 6), clusterer=at_most_three)
    assert result.ks.max() == 3 and "3 for k = 4, 3 for k = 5" in result.notes[0]


UNDER_A_CAP = """
import os, resource
os.environ["OPENBLAS_NUM_THREADS"] = os.environ["MALLOC_ARENA_MAX"] = "1"
import numpy as np, psutil, pytest, scipy.sparse, sklearn.mixture, gapstat
X = np.random.default_rng(0).normal(size=(20_000, 10)) + 9 * (np.arange(20_000) % 2)[:, None]
gapstat.assess(X[:200])  # libraries reserve address space when they load
cap = psutil.Process().memory_info().vms + 2**29  # an n x n matrix would need 3.2 GB
resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
labels = gapstat.gap_statistic(X, [1, 2], n_refs=2, dispersion="distance", n_jobs=2).labels
assert gapstat.cluster_indices(X, labels, n_jobs=2).silhouette > 0.8
assert gapstat.pairwise_dispersion(X, labels) > 0
assert gapstat.assess(X, n_jobs=2).k == gapstat.cluster_stability(X, [2, 3], n_pairs=2, n_jobs=2).k == 2
with pytest.raises(MemoryError, match="GB is free"):
    gapstat.gap_statistic(X, clusterer=sklearn.cluster.AgglomerativeClustering())
with pytest.raises(MemoryError, match="TruncatedSVD"):
    gapstat.mixture_bic(scipy.sparse.csr_array((20_000, 20_000)))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on address space")
def test_under_a_memory_cap():
    subprocess.run([sys.executable, "-c", UNDER_A_CAP], check=True)


@pytest.mark.parametrize(
    ("X", "largest"), [(np.random.default_rng(0).normal(size=(10, 11)), 9), (np.repeat(np.eye(4), 25, axis=0), 3)]
)
def test_k_is_capped_and_no_log_is_of_zero(X, largest):
    result = gap_statistic(X)
    assert result.ks[-1] == largest and f"capped at {largest}" in repr(result)
    assert np.isfinite(result.to_frame()).all(axis=None)


def test_sparse_is_the_same_as_dense(rng):
    X = sparse.random_array((100, 500), density=0.05, rng=rng)
    for method in (gap_statistic, assess):
        assert method(X).to_dict() == method(X.toarray()).to_dict()
