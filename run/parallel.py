"""Runs independent tasks side by side: on this machine's cores, or on a Dask cluster."""

import logging
import pickle
import threading
import uuid
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import islice
from typing import Any, TypeVar

from ..core.errors import InputError
from .pickling import dumps
from .supervisor import Workers

Result = TypeVar("Result")
Task = Callable[[Workers], Result]
CONNECT_SECONDS = 4


@dataclass
class TaskPool:
    """Threads or a cluster. A task is a function that is given the workers where it runs."""

    size: int  # How many tasks run at once.
    submit: Callable[[Task[Any]], Future[Any]]

    def results(self, tasks: Iterable[Task[Result]]) -> Iterator[Result | None]:
        """Each task's result as it ends, and None now and then, so that the caller can act."""
        waiting = iter(tasks)
        running: set[Future[Result]] = set()
        while True:
            running.update(map(self.submit, islice(waiting, self.size - len(running))))
            if not running:
                return
            done, running = wait(running, timeout=0.2, return_when=FIRST_COMPLETED)
            yield from [future.result() for future in done] or [None]


@contextmanager
def on_threads(workers: Workers, size: int) -> Iterator[TaskPool]:
    """A pool of threads, each of which only waits for a worker. Leaving it ends their runs."""
    unfinished: set[Future[Any]] = set()
    ours: set[threading.Thread] = set()

    def submit(task: Task[Any]) -> Future[Any]:
        future = threads.submit(task, workers)
        unfinished.add(future)
        future.add_done_callback(unfinished.discard)
        return future

    with ThreadPoolExecutor(
        size, initializer=lambda: ours.add(threading.current_thread())
    ) as threads:
        try:
            yield TaskPool(size, submit)
        finally:
            while unfinished:
                workers.end_runs_of(ours)
                wait(unfinished.copy(), timeout=0.05)


@contextmanager
def on_cluster(address: str, size: int) -> Iterator[TaskPool]:
    """`address` is a scheduler's, or "local" to start one here with `size` workers."""
    try:
        import distributed
        from distributed.client import FutureCancelledError
    except ImportError:
        raise InputError('--cluster needs the extra: pip install "twofold[cluster]"') from None
    with ExitStack() as stack:
        scheduler = stack.enter_context(_local_cluster(size)) if address == "local" else address
        try:
            client: Any = distributed.Client(
                scheduler, timeout=CONNECT_SECONDS, set_as_default=False
            )
        except (OSError, ValueError, TimeoutError):
            raise InputError(f"no Dask scheduler answers at {address}") from None
        stack.enter_context(client)
        try:
            client.wait_for_workers(1, timeout=2 * CONNECT_SECONDS)
        except TimeoutError:
            raise InputError(f"the Dask scheduler at {address} has no workers") from None
        job = uuid.uuid4().hex
        stack.callback(_end_job, client, job)
        executor = client.get_executor(pure=False)  # Dask would merge tasks that look the same.
        threads = sum(client.nthreads().values())
        try:
            yield TaskPool(
                max(threads, size), lambda task: executor.submit(_run_there, job, dumps(task))
            )
        except (distributed.KilledWorker, FutureCancelledError) as error:
            raise InputError(f"the cluster at {address} failed: {error}") from None


def _local_cluster(size: int) -> Any:
    from distributed import LocalCluster

    # Threads need no `__main__` guard, and are enough: each only waits for a process of ours.
    return LocalCluster(
        n_workers=size,
        threads_per_worker=1,
        processes=False,
        host="127.0.0.1",
        protocol="tcp://",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        worker_dashboard_address="127.0.0.1:0",
        silence_logs=logging.CRITICAL,
    )


_workers_by_job: dict[str, Workers] = {}  # In each Dask worker.


def _run_there(job: str, task: bytes) -> Any:
    """The task comes as bytes, or the scheduler would unpickle it and so run a user's file."""
    return pickle.loads(task)(_workers_by_job.setdefault(job, Workers()))


def _close_there(job: str) -> None:
    _workers_by_job.pop(job, Workers()).close()


def _end_job(client: Any, job: str) -> None:
    """Dask cannot cancel a task that has begun, so we end the process that it waits for."""
    if client.status == "running":
        client.run(_close_there, job, on_error="ignore")
