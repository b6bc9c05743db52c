import os
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

import srstylo
from srstylo import parallel
from srstylo.errors import collected_notes, note
from srstylo.progress import track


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


def test_the_notes_of_a_stream_that_feeds_workers_reach_the_job(monkeypatch):
    def stream():
        yield from range(200)
        note("the stream's last word")

    monkeypatch.setattr(parallel, "WORTH_WORKERS_SECONDS", 0)
    with collected_notes(quiet=True) as notes:
        assert [*parallel.parallel_map(abs, stream(), "")] == [*range(200)]
    assert notes == ["the stream's last word"]


@pytest.fixture
def two_cores(monkeypatch):
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "2")


def test_threads_give_results_and_notes_in_order_whichever_ends_first(two_cores):
    second_is_done = threading.Event()

    def job(number):
        assert number or second_is_done.wait(60)
        note(str(number))
        second_is_done.set()
        return -number

    with collected_notes(quiet=True) as notes:
        assert [*parallel.threaded_map(job, range(20))] == [*range(0, -20, -1)]
    assert notes == [*map(str, range(20))]


def test_threads_read_only_a_little_ahead(two_cores):
    items = iter(range(1000))
    assert next(parallel.threaded_map(abs, items)) == 0
    assert next(items) < 10


def test_a_failure_on_one_thread_ends_the_others(two_cores):
    has_begun, steps = threading.Event(), iter(range(6000))

    def job(number):
        if number == 0:
            assert has_begun.wait(60)
            raise srstylo.SrstyloError("failed")
        for _ in track(steps, ""):
            has_begun.set()
            time.sleep(0.01)

    with pytest.raises(srstylo.SrstyloError, match="failed"):
        [*parallel.threaded_map(job, range(2))]
    assert next(steps, None) is not None


def test_folds_on_threads_give_the_answers_of_one_core(known, monkeypatch):
    def verdicts(cores):
        monkeypatch.setenv("LOKY_MAX_CPU_COUNT", cores)
        return srstylo.evaluate(known).results

    for alone, shared in zip(verdicts("1"), verdicts("4"), strict=True):
        assert shared.author == alone.author
        assert shared.probability == pytest.approx(alone.probability, abs=1e-3)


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
