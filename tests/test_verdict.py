"""The verdict's calibration, accuracy and invariances, on a small seeded slice of the battery."""

import gc

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.cluster import KMeans
from sklearn.datasets import load_wine
from sklearn.metrics import adjusted_rand_score

from gapstat import assess, datasets, gap_statistic
from gapstat.core.jobs import Jobs
from gapstat.core.preparation import prepare
from gapstat.core.tables import Source
from gapstat.validation.battery import WITH_GROUPS, WITHOUT_GROUPS, simulate
from gapstat.verdict.spaces import Spaces
from gapstat.verdict.survey import survey


def claims_groups(X, seed):
    return survey(prepare(Source(X), None, True, Jobs()).data, Jobs(), seed).p_value <= 0.05


def false_claims(family, seeds):
    return sum(claims_groups(simulate(family, seed).X, seed) for seed in seeds)


def test_few_false_claims():
    claims = {family: false_claims(family, range(500, 530)) for family in WITHOUT_GROUPS}
    assert sum(claims.values()) <= 0.05 * 30 * len(claims)
    for family in [family for family, count in claims.items() if count > 3]:  # 30 tables are too few to convict
        assert claims[family] + false_claims(family, range(530, 650)) <= 20, family  # 10% of 150, and some luck


def test_few_false_claims_on_the_hardest_cloud():
    assert sum(claims_groups(np.random.default_rng(seed).uniform(size=(100, 2)), seed) for seed in range(300)) <= 24


def test_labels_fitted_to_noise_rarely_stand():
    tables = [np.random.default_rng(seed).uniform(size=(200, 2 + seed % 20)) for seed in range(60)]
    assert sum(assess(X, labels=KMeans(4, random_state=0).fit_predict(X)).k > 1 for X in tables) <= 3


def test_groups_are_found():
    cases = [simulate(family, seed) for family in WITH_GROUPS for seed in (500, 501)]
    assert np.mean([assess(case.X).k == case.k for case in cases]) >= 0.9


def test_the_seed_does_not_change_k_on_wine():
    assert {assess(load_wine().data, random_state=seed).k for seed in range(10)} == {3}


def test_thirty_rows_among_a_hundred_thousand():
    X = np.random.default_rng(0).normal(size=(100_000, 5))
    X[:30, 0] += 10
    assert np.array_equal(np.flatnonzero(assess(X).labels), np.arange(30))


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


def test_a_rare_type_among_many_large_groups():
    rng = np.random.default_rng(0)
    truth = np.append(np.full(60, 40), rng.integers(40, size=200_000))
    X = rng.normal(rng.uniform(-10, 10, (41, 12))[truth])
    assert adjusted_rand_score(truth, labels := assess(X).labels) > 0.99
    assert np.array_equal(np.flatnonzero(labels == labels[0]), np.arange(60))


@pytest.mark.parametrize("dtype", [np.float32, np.uint8])
def test_compact_arrays_give_the_answer_of_their_float64_copy(dtype):
    X = np.round(datasets.blobs().X @ np.random.default_rng(0).normal(size=(2, 200)) * 2 + 128).astype(dtype)
    compact, full = assess(X), assess(X.astype(float))
    assert compact.k == 3 and compact.to_dict() == full.to_dict() and np.array_equal(compact.predict(X), full.labels)


def test_evidence_that_is_read_later_is_of_the_table_as_it_was():
    X = datasets.triangle().X
    expected, verdict = assess(X).split_frame(), assess(X)
    X[:], verdict.labels[:] = 0, 0
    assert verdict.split_frame().equals(expected) and [each.stands for each in verdict.boundaries] == [True, True]


def test_the_searched_rows_are_let_go_once_the_summary_is_printed():
    def searched():
        gc.collect()
        return {each for each in gc.get_objects() if isinstance(each, Spaces)}

    before, verdict = searched(), assess(datasets.blobs().X)
    assert len(searched() - before) == 1
    repr(verdict)
    assert searched() == before
