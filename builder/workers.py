"""Running tasks in this process, in worker processes or on a Dask cluster, behind one executor."""

import gc
import math
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, Self, TypeVar

from ..errors import ContractDBError, UsageError
from ..schema.many import cores
from .settings import Settings

Task = Callable[[], Any]
T = TypeVar("T")

BATCH = 192
"""Contracts in one run of a rule suite, at most. Each holds a lock, and some systems allow 256 open files."""
_BATCH_BYTES = 200_000_000
"""The size of their databases, at most. The suite then needs about 600 MB."""
_SMALLEST_SHARE = 8
FEW = 48
"""So many are answered sooner than workers start."""

_MALLOC = {
    "hugetlb": 1,
    "top_pad": 16 << 20,
    "mmap_threshold": 32 << 20,
    "trim_threshold": 128 << 20,
}
"""DuckDB and NumPy free memory and ask for it again all the time. These make glibc keep it at hand."""

_ONE_AT_A_TIME = threading.Lock()


class Crash(Exception):
    """A task took its worker process down."""


class Workers:
    """Yields each task with its result or its exception. Tasks may be added meanwhile."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._stack = ExitStack()
        self._waiting: deque[Task] = deque()
        self._suspects: deque[Task] = deque()
        self._trial = False
        self._running: dict[Future[Any], Task] = {}

    def __enter__(self) -> Self:
        self._start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def add(self, task: Task, *, first: bool = False) -> None:
        (self._waiting.appendleft if first else self._waiting.append)(task)

    def shares(self, items: Sequence[T], file_of: Callable[[T], Path], part: float = 1) -> list[Sequence[T]]:
        """Equal batches: as few as fit in memory, but enough to keep all workers busy to the end.

        Each fills at most `part` of a full batch.
        """
        ordered = sorted(items, key=lambda item: size(file_of(item)))
        needed = math.ceil(fullness([file_of(item) for item in items]) / part)
        even = math.ceil(needed / self._width) * self._width
        count = min(len(items), max(needed, min(even, len(items) // _SMALLEST_SHARE)))
        return [ordered[start::count] for start in range(count)]

    def __iter__(self) -> Iterator[tuple[Task, Any]]:
        while self._waiting or self._suspects or self._running:
            self._submit()
            done, _ = wait(self._running, return_when=FIRST_COMPLETED)
            if any(isinstance(future.exception(), BrokenExecutor) for future in done):
                yield from self._recover()
                continue
            for future in done:
                yield self._running.pop(future), _outcome(future)

    def _start(self) -> None:
        jobs, cluster = self._settings.jobs, self._settings.cluster
        opened = _cluster(cluster) if cluster else _here() if jobs == 0 else _processes(jobs or cores())
        self._spawns = not cluster and jobs != 0
        self._executor, self._width = self._stack.enter_context(opened)

    def _submit(self) -> None:
        if self._running and self._trial:
            return
        self._trial = bool(self._suspects)
        queue, width = (self._suspects, 1) if self._trial else (self._waiting, self._width)
        while queue and len(self._running) < width:
            task = queue.popleft()
            try:
                with _ctrl_c_held_back(self._spawns), _quick_allocation(self._spawns):
                    future = self._executor.submit(_perform, task)
            except BrokenExecutor as error:
                future = Future()
                future.set_exception(error)
            self._running[future] = task

    def _recover(self) -> Iterator[tuple[Task, Any]]:
        """One death breaks a whole process pool. Its tasks run again singly, which finds the cause."""
        wait(self._running)
        running, self._running = self._running, {}
        self._stack.close()
        self._start()
        for future, task in running.items():
            if not isinstance(future.exception(), BrokenExecutor):
                yield task, _outcome(future)
            elif self._trial:
                yield task, Crash()
            else:
                self._suspects.append(task)


def fullness(databases: Sequence[Path]) -> float:
    """How many batches these would fill."""
    return max(len(databases) / BATCH, sum(map(size, databases)) / _BATCH_BYTES)


def size(path: Path) -> int:
    try:
        return os.path.getsize(path)
    except OSError:  # The task that needs the file will say so.
        return 0


def complaint(error: BaseException) -> str:
    """The cause and the remedy of a task's failure."""
    if isinstance(error, Crash | MemoryError):
        return "crashed its worker or ran it out of memory; save the file afresh, or lower -j"
    if isinstance(error, ContractDBError):
        return str(error)
    first_line = str(error).partition("\n")[0]
    return f"failed unexpectedly ({type(error).__name__}: {first_line}); please report this"


def _perform(task: Task) -> Any:
    with _ONE_AT_A_TIME:  # Dask's workers may have threads, which the PDF library does not allow.
        return task()


def _outcome(future: Future[Any]) -> Any:
    error = future.exception()
    if type(error).__name__ == "KilledWorker":  # Dask has already tried it on several workers.
        return Crash()
    return error or future.result()


class _Here(Executor):
    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        future: Future[T] = Future()
        try:
            future.set_result(fn(*args, **kwargs))
        except Exception as error:
            future.set_exception(error)
        return future


@contextmanager
def _here() -> Iterator[tuple[Executor, int]]:
    yield _Here(), 1


@contextmanager
def _processes(count: int) -> Iterator[tuple[Executor, int]]:
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    context = multiprocessing.get_context("spawn")
    lifeline, held = context.Pipe(duplex=False)
    # The lifeline is let go first, so that after Ctrl-C the pool does not wait for work in hand.
    with lifeline, ProcessPoolExecutor(count, context, _begin_worker, (lifeline,)) as pool, held:
        yield pool, count


@contextmanager
def _ctrl_c_held_back(wanted: bool) -> Iterator[None]:
    """A worker that starts meanwhile inherits this, so Ctrl-C during its imports prints no traceback."""
    if not (wanted and hasattr(signal, "pthread_sigmask")):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def _quick_allocation(wanted: bool) -> Iterator[None]:
    """glibc reads its settings only as a process starts. The user's own settings stay."""
    if not wanted or "GLIBC_TUNABLES" in os.environ:
        yield
        return
    os.environ["GLIBC_TUNABLES"] = ":".join(f"glibc.malloc.{key}={value}" for key, value in _MALLOC.items())
    try:
        yield
    finally:
        os.environ.pop("GLIBC_TUNABLES", None)


def _begin_worker(lifeline: Any) -> None:
    """A worker keeps to one core, and ends when its parent lets go of the lifeline or is killed."""

    def watch() -> None:
        try:
            lifeline.recv()
        finally:
            os._exit(0)

    for library in ("OMP", "OPENBLAS", "MKL"):
        os.environ.setdefault(f"{library}_NUM_THREADS", "1")
    gc.set_threshold(100_000)  # Facts are many small tuples, with no cycles to find.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _cluster(address: str) -> Iterator[tuple[Executor, int]]:
    try:
        from distributed import Client
    except ImportError:
        raise UsageError("--cluster needs Dask; install contractdb with the `cluster` extra") from None
    try:
        client: Any = Client(address, timeout=10, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise UsageError(
            f"no Dask scheduler answers at {address}; start one with `dask scheduler`"
        ) from error
    with client:
        try:
            client.wait_for_workers(1, timeout=60)
        except TimeoutError:
            raise UsageError(f"the cluster has no workers; start some with `dask worker {address}`") from None
        # Twice the threads, so that no worker waits for the round trip.
        yield client.get_executor(pure=False), 2 * sum(client.nthreads().values())
