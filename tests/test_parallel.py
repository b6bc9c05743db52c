import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

import srstylo
from srstylo import parallel


def test_a_small_job_stays_in_this_process():
    assert set(parallel.parallel_map(lambda _: os.getpid(), range(50), "")) == {os.getpid()}


def test_workers_give_the_same_evaluation_with_a_plug_in_only_we_know(known, monkeypatch):
    @srstylo.measures.register("manhattan")
    def manhattan(pairing):
        return pairing.sum_over_union(lambda known, unknown: abs(known - unknown))

    alone = srstylo.evaluate(known, method="profile", measure="manhattan").to_dict()
    monkeypatch.setattr(parallel, "WORTH_WORKERS_SECONDS", 0)
    assert (
        len(set(parallel.parallel_map(lambda _: os.getpid(), range(50), ""))) > 1
        or os.cpu_count() < 2
    )
    assert srstylo.evaluate(known, method="profile", measure="manhattan").to_dict() == alone


@pytest.fixture
def dask(tmp_path_factory, monkeypatch):
    """A scheduler and two workers on loopback, in a folder that has none of the client's files."""
    distributed = pytest.importorskip("distributed")
    # The number of threads that add up a product of matrices changes its last digits.
    for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
        monkeypatch.setenv(variable, "1")
    away = tmp_path_factory.mktemp("workers")
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=0, **local) as cluster:
        start = [sys.executable, "-m", "distributed.cli.dask_worker", cluster.scheduler_address]
        start += ["--host=127.0.0.1", "--dashboard-address=127.0.0.1:0", "--no-nanny"]
        workers = [
            subprocess.Popen([*start, "--nthreads=1"], cwd=away, stderr=subprocess.DEVNULL)
            for _ in range(2)
        ]
        try:
            cluster.wait_for_workers(2, timeout=60)
            yield cluster.scheduler_address, workers
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()


def test_a_cluster_gives_identical_results_and_survives_losing_a_worker(dask, cli, tmp_path):
    address, workers = dask
    cli("demo", "--save", tmp_path / "sample")
    (tmp_path / "own.py").write_text("def halves(word):\n    return [word[:2], word[2:]]\n")
    for job in [
        "sweep sample/known --n 2-3",
        "evaluate sample/known",
        "evaluate sample/known --method profile --features syllables --strategy own.py:halves",
        "compare sample/known --strategy naive,own.py:halves",
    ]:
        words = [*job.split(), "--json"]
        on_cluster = cli(*words, "--scheduler", address, cwd=tmp_path).json
        assert on_cluster == cli(*words, cwd=tmp_path).json

    def square(number):
        time.sleep(0.05)
        return number**2, Path.cwd()

    results = []
    with srstylo.cluster(address):
        for result in parallel.parallel_map(square, range(40), ""):
            results.append(result)
            if len(results) == 5:
                workers[0].kill()
    assert [square for square, _ in results] == [number**2 for number in range(40)]
    assert Path.cwd() not in {folder for _, folder in results}
