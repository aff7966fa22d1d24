"""The verdict's calibration, accuracy and invariances, on a small seeded slice of the battery."""

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score

from gapstat import assess, datasets, gap_statistic
from gapstat.battery import WITH_GROUPS, WITHOUT_GROUPS, simulate
from gapstat.grouping import find_groups

SEEDS = range(500, 512)


def k_of(X, seed, given=None):
    return len(np.unique(find_groups(X, given, 0.05, np.random.default_rng(seed)).labels))


@pytest.mark.parametrize("family", WITHOUT_GROUPS)
def test_few_false_claims(family):
    claims = sum(k_of(simulate(family, seed).X[:400], seed) > 1 for seed in SEEDS)
    assert claims <= 3  # at a true rate of 5%, more has a chance of 0.2%


def test_few_false_claims_on_the_hardest_null():
    assert sum(k_of(np.random.default_rng(seed).uniform(size=(100, 2)), seed) > 1 for seed in range(300)) <= 24


def test_labels_fitted_to_noise_rarely_stand():
    tables = [np.random.default_rng(seed).uniform(size=(200, 2 + seed % 20)) for seed in range(60)]
    assert sum(k_of(X, 0, KMeans(4, random_state=0).fit_predict(X)) > 1 for X in tables) <= 6


def test_groups_are_found():
    cases = [simulate(family, seed) for family in WITH_GROUPS for seed in SEEDS[:2]]
    assert np.mean([k_of(case.X, 0) == case.k for case in cases]) >= 0.85


@settings(max_examples=15)
@given(st.sampled_from(["blobs", "triangle", "diagonal cloud"]), st.integers(0, 1000), st.integers(-6, 6))
def test_order_and_units_do_not_change_a_clear_answer(name, seed, power):
    X, truth = datasets.TEACHING_SETS[name]()
    order = np.random.default_rng(seed).permutation(len(X))
    assert adjusted_rand_score(truth[order], assess(X[order, ::-1] * [10.0**power, 1] + seed).labels) > 0.95


@pytest.mark.parametrize(
    "disguise",
    [
        lambda X: np.column_stack([X, np.full(len(X), 7)]),
        lambda X: np.column_stack([X, X.sum(axis=1)]),
        lambda X: (X * 10).astype(int),
        lambda X: np.float32(X + 1e5),
        lambda X: X @ np.random.default_rng(0).normal(size=(2, 400)),
        lambda X: X[:, 0],
        lambda X: X * 1e-120,
        lambda X: X.tolist(),
        lambda X: pd.DataFrame(X, index=np.arange(len(X))[::-1]),
        pl.DataFrame,
    ],
)
def test_awkward_tables_give_the_right_labels(disguise):
    X, truth = datasets.blobs()
    assert adjusted_rand_score(truth, assess(disguise(X)).labels) > 0.95
    assert adjusted_rand_score(truth, gap_statistic(disguise(X), rule="global_se").labels) > 0.95


def test_one_wild_row_hides_nothing():
    X, truth = datasets.blobs()
    assert adjusted_rand_score(truth, assess(np.vstack([X, [1e9, -1e9]])).labels[:-1]) == 1
