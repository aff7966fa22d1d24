"""Tables as people really have them. How a value was recorded must make no group, and hide none."""

import signal
import subprocess
import sys
import time

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.spatial.distance import cdist
from sklearn.datasets import load_wine
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.metrics import adjusted_rand_score

import gapstat
from gapstat import assess

KINDS = np.repeat([0, 1, 2], 200)


def three_groups(rng, columns=3):
    return rng.normal(5 * np.eye(3, columns)[KINDS])


def answers(rng, kinds, count, faithful):
    codes = np.where(
        rng.random((len(kinds), count)) < faithful, kinds[:, None], rng.integers(3, size=(len(kinds), count))
    )
    return pd.DataFrame(np.array(["yes", "no", "maybe"])[(codes + np.arange(count)) % 3]).add_prefix("question ")


def heaped(rng):
    X = rng.normal([40, 75], [11, 14], (1200, 2))
    return np.where(rng.random(X.shape) < 0.6, 5 * np.round(X / 5), X.round())


def invoices(rng):
    items, price = rng.integers(1, 5, 900), rng.lognormal(2, 0.25, 900).round(2)
    return pd.DataFrame({"total": items * price, "items": items, "price": price})


def with_a_block_missing(rng):
    X = rng.normal(size=(1000, 8)) @ np.tri(8)
    X[:400, :3] = np.nan
    return X


ONE_POPULATION = {
    "logs of counts": lambda rng: np.log1p(rng.poisson(1.5, (900, 3))),
    "roots of counts": lambda rng: np.sqrt(rng.poisson(3, (900, 2))),
    "heaped on fives": heaped,
    "ratios of small counts": lambda rng: rng.binomial(tries := rng.integers(1, 6, (1200, 3)), 0.4) / tries,
    "a product of two columns": invoices,
    "every dummy of a category": lambda rng: np.c_[rng.normal(size=(600, 2)), np.eye(3)[rng.integers(3, size=600)]],
    "an age and its band": lambda rng: np.c_[age := rng.uniform(20, 80, 800), age // 20, rng.normal(size=800)],
    "independent categories": lambda rng: answers(rng, KINDS, 5, faithful=0),
    "a code for no answer": lambda rng: np.where(rng.random((900, 4)) < 0.05, 999, rng.normal(40, 8, (900, 4))),
    "a block of gaps": with_a_block_missing,
}


@pytest.mark.parametrize("kind", ONE_POPULATION)
def test_recording_makes_no_group(kind):
    assert sum(assess(ONE_POPULATION[kind](np.random.default_rng(seed))).k > 1 for seed in range(5)) <= 1


def small_segments(rng):
    truth = np.repeat(range(5), [25, 25, 70, 40, 40])
    centres = np.array([[25, 20], [25, 80], [55, 50], [85, 20], [85, 80]])
    return np.c_[rng.normal(centres[truth], 8), rng.uniform(18, 70, 200)].round(), truth


WITH_GROUPS = {
    "money": lambda rng: (np.exp(4 + 1.3 * three_groups(rng, 5)).round(2), KINDS),
    "small segments beside an idle column": small_segments,
    "a far pile of equal rows": lambda rng: (np.where(KINDS[:, None] == 2, -15, three_groups(rng)), KINDS),
    "coarse rounding": lambda rng: ((three_groups(rng) / 2).round(), KINDS),
    "answers that move together": lambda rng: (answers(rng, KINDS, 6, faithful=0.8), KINDS),
    "symptoms": lambda rng: (rng.random((600, 9)) < np.where(np.arange(9) // 3 == KINDS[:, None], 0.9, 0.08), KINDS),
    "numbers beside idle categories": lambda rng: (
        answers(rng, KINDS, 3, 0).join(pd.DataFrame(three_groups(rng))),
        KINDS,
    ),
}


@pytest.mark.parametrize("kind", WITH_GROUPS)
def test_recording_hides_no_group(kind):
    X, truth = WITH_GROUPS[kind](np.random.default_rng(0))
    verdict = assess(X)
    assert verdict.k == truth.max() + 1 and adjusted_rand_score(truth, verdict.labels) > 0.85
    assert np.array_equal(verdict.predict(X), verdict.labels)


@pytest.mark.parametrize("cell", [-9999, 1e20])
def test_one_bad_cell_changes_only_its_row_and_is_named(cell):
    wine = load_wine(as_frame=True).data
    spoiled = wine.copy()
    spoiled.loc[60, "alcohol"] = cell
    verdict = assess(spoiled)
    assert verdict.k == 3 and adjusted_rand_score(assess(wine).labels, verdict.labels) > 0.9
    assert f"{cell:g} in column 'alcohol', row 60" in " ".join(verdict.notes)
    assert verdict.column_frame().wild.sum() == verdict.column_frame().wild["alcohol"] == 1


def test_gaps_cost_little_and_no_row_is_lost():
    X, truth = load_wine(return_X_y=True)
    holed = np.where(np.random.default_rng(0).random(X.shape) < 0.1, np.nan, X)
    holed[0] = np.nan
    before = holed.copy()
    verdict = assess(holed)
    assert verdict.k == 3 and adjusted_rand_score(truth, verdict.labels) > 0.75 and verdict.sizes.sum() == len(X)
    assert (
        np.array_equal(holed, before, equal_nan=True) and verdict.column_frame().missing.sum() == np.isnan(holed).sum()
    )
    for refuses in (gapstat.gap_statistic, gapstat.mixture_bic, lambda X: assess(X, prepare=False)):
        with pytest.raises(ValueError, match="missing value"):
            refuses(holed)


def test_identifiers_and_dates_are_left_out_and_named():
    table = pd.DataFrame(three_groups(np.random.default_rng(0)), columns=["a", "b", "c"])
    extras = {"CustomerID": range(600), "email": [f"{n}@example.org" for n in range(600)]}
    verdict = assess(table.assign(**extras, joined=pd.date_range("2020-01-01", periods=600)))
    assert verdict.column_frame().why.tolist() == ["", "", "", "an identifier", "an identifier", "dates or times"]
    assert np.array_equal(verdict.labels, assess(table).labels) and list(verdict.describe())[-3:] == ["a", "b", "c"]


def test_prepare_false_does_not_even_scale():
    X = three_groups(np.random.default_rng(0)) * [1, 1, 1000]
    scales = [set(assess(X, prepare=prepare).column_frame().scale) for prepare in (True, False)]
    assert scales == [{"standardised"}, {"as given"}]


def test_cosine_sees_directions():
    rng = np.random.default_rng(0)
    X = three_groups(rng, 6) * rng.lognormal(0, 2, (600, 1))
    assert adjusted_rand_score(KINDS, assess(X, metric="cosine").labels) > 0.95


@pytest.mark.parametrize("metric", ["euclidean", "cityblock"])
def test_distances(metric):
    right = 0
    for rng in map(np.random.default_rng, range(5)):
        X, new, noise = three_groups(rng), three_groups(rng), rng.normal(size=(300, 3))
        verdict = assess(cdist(X, X, metric), metric="precomputed")
        right += verdict.k == 3 and assess(cdist(noise, noise, metric), metric="precomputed").k == 1
        assert adjusted_rand_score(KINDS, verdict.at(3).predict(cdist(new, X, metric))) > 0.95
    assert right >= 4
    with pytest.raises(ValueError, match="metric='precomputed'"):
        assess(cdist(X, X, metric))


def documents(topics, rows, words):
    rng = np.random.default_rng(0)
    truth = rng.integers(topics, size=rows)
    used = rng.zipf(1.3, (rows, 60)) % words
    used = np.where(rng.random(used.shape) < 0.3, 1000 + 500 * truth[:, None] + used % 500, used)
    counts = sparse.csr_array((np.ones(used.size), (np.arange(rows).repeat(60), used.ravel())), (rows, words))
    return TfidfTransformer().fit_transform(counts), truth


def test_sparse_text_is_never_made_dense(monkeypatch):
    X, truth = documents(topics=5, rows=4000, words=60_000)
    monkeypatch.setattr("gapstat.core.capacity.free_memory", lambda: 10**9)  # dense, it would need 1.9 GB
    verdict = assess(X)
    assert verdict.k == 5 and adjusted_rand_score(truth, verdict.labels) > 0.95
    assert np.array_equal(verdict.predict(X[:100]), verdict.labels[:100])
    assert gapstat.cluster_stability(X, [3, 5, 7], n_pairs=3, n_refs=1, metric="cosine").k == 5
    assert assess(documents(topics=1, rows=3000, words=60_000)[0]).k == 1


def command(*arguments, **options):
    script = "import sys; from gapstat.cli.command import main; sys.exit(main())"
    return subprocess.run([sys.executable, "-c", script, *arguments], capture_output=True, text=True, **options)


@pytest.mark.parametrize("name", ["-"] + ["/dev/stdin"] * (sys.platform != "win32"))
def test_piped_input_keeps_every_row(name):
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(1200, 3)), columns=["a", "b", "c"])
    assert "Used 1,200 of 1,200 rows" in command(name, input=table.to_csv(index=False)).stdout


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
@pytest.mark.parametrize("call", ["assess(X)", "gap_statistic(X, range(1, 60))", "mixture_bic(X, range(1, 30))"])
def test_ctrl_c_is_heard(call):
    script = f"""
import signal, numpy as np, gapstat
signal.signal(signal.SIGINT, signal.default_int_handler)
X = np.random.default_rng(0).normal(size=(200_000, 30))
try:
    print(flush=True)
    while True:
        gapstat.{call}
except KeyboardInterrupt:
    print("stopped", flush=True)
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, text=True) as process:
        process.stdout.readline()
        time.sleep(2)
        process.send_signal(signal.SIGINT)
        assert process.stdout.readline() == "stopped\n"
        process.kill()


def test_a_column_of_row_numbers_changes_no_label():
    table = gapstat.datasets.credit().drop(columns="Status")
    plain, numbered = (gapstat.assess(each) for each in (table, table.reset_index(names="applicant_id")))
    assert np.array_equal(plain.labels_at(4), numbered.labels_at(4))
