"""The methods on a real Dask cluster of worker processes."""

import os
import signal
import time
from contextlib import suppress
from functools import partial

import joblib
import numpy as np
import pytest
from distributed import Client, LocalCluster, WorkerPlugin
from sklearn.datasets import make_blobs

import gapstat

X = make_blobs(2000, 30, centers=4, random_state=0)[0]


@pytest.fixture
def client():
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(**options) as cluster, Client(cluster) as client:
        yield client


def tasks_run(client):
    return client.run(lambda dask_worker: dask_worker.state.executed_count)


def test_numbers_are_identical_to_a_local_run(client):
    for method in (gapstat.gap_statistic, gapstat.cluster_stability, gapstat.prediction_strength, gapstat.mixture_bic):
        local, before = method(X, range(2, 6)), sum(tasks_run(client).values())
        with joblib.parallel_config(backend="dask"):
            assert method(X, range(2, 6)).to_dict() == local.to_dict()
        assert sum(tasks_run(client).values()) > before


def test_one_worker_with_one_thread():
    cluster = LocalCluster(n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0")
    with cluster, Client(cluster), joblib.parallel_config(backend="dask"):
        remote = gapstat.gap_statistic(X, range(1, 5))
    assert remote.to_dict() == gapstat.gap_statistic(X, range(1, 5)).to_dict()


def test_the_data_is_sent_once(client):
    def uniform(X, rng):
        return rng.uniform(size=X.shape)

    class CountsPickling:
        def __call__(self, X, rng):
            return uniform(X, rng)

        def __reduce__(self):  # it travels with the data
            sent.append(1)
            return partial, (uniform,)

    counts = []
    for n_refs in (2, 60):
        sent = []
        with joblib.parallel_config(backend="dask"):
            gapstat.gap_statistic(X, [1, 2], n_refs=n_refs, reference=CountsPickling())
        counts.append(len(sent))
    assert counts[0] == counts[1] > 0  # Dask pickles a few times while it picks a serialiser, but never once a job


def test_a_worker_dies_mid_run(client, tmp_path):
    def uniform(X, rng):
        return rng.uniform(size=X.shape)

    def fatal_once(X, rng):
        (tmp_path / f"{time.time_ns()}.job").touch()
        if len(list(tmp_path.glob("*.job"))) > 10:
            with suppress(FileExistsError):  # both workers may come here at once, and only one can make the file
                (tmp_path / "died").touch(exist_ok=False)
                os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(0.02)
        return uniform(X, rng)

    before = set(client.run(os.getpid).values())
    with joblib.parallel_config(backend="dask"):
        remote = gapstat.gap_statistic(X, range(1, 5), reference=fatal_once)
    assert before - set(client.run(os.getpid).values())
    assert np.array_equal(remote.ref_log_w, gapstat.gap_statistic(X, range(1, 5), reference=uniform).ref_log_w)


def test_the_verdict_is_identical_and_survives_a_lost_worker(client):
    large = make_blobs(30_000, 12, centers=6, random_state=0)[0]  # a sample, a closer look, and blocks of rows
    large[:40] += 60
    local, before = gapstat.assess(large), set(client.run(os.getpid).values())

    class DiesAtItsThirdTask(WorkerPlugin):
        def setup(self, worker):
            self.worker = worker

        def transition(self, key, start, finish, **details):
            if os.getpid() == min(before) and finish == "executing" and self.worker.state.executed_count >= 2:
                os.kill(os.getpid(), signal.SIGTERM)

    client.register_plugin(DiesAtItsThirdTask())
    with joblib.parallel_config(backend="dask"):
        remote = gapstat.assess(large)
        assert np.array_equal(remote.predict(large), local.labels)
    assert before - set(client.run(os.getpid).values())
    assert remote.k == 7 and remote.to_dict() == local.to_dict()
