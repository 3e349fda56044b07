"""Helpers for this process, on the machine's other cores."""

import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing import parent_process
from signal import SIGINT
from typing import Any

from figlang._messages import option
from figlang.distributed._tasks import Texts, Workers
from figlang.errors import InputError

_QUEUED = 2  # batches a process, so that it has another to go on with
_installed: list[Callable[[Texts], Any]] = []  # in a helper, the job's function


@contextmanager
def processes(function: Callable[[Texts], Any], count: int) -> Iterator[Workers]:
    """Run a function in `count` other processes, which start in the background.

    The pools are loky's, because the standard library's run the caller's script again. There is
    one a process, because one pool would start its processes in turn while this one waited.
    """
    pending: dict[Any, list[Future[Any]]] = {}

    def offer(texts: Callable[[], Texts]) -> "Future[Any] | None":
        for pool, (installing, *batches) in pending.items():
            busy = [batch for batch in batches if not batch.done()]
            if installing.done() and len(busy) < _QUEUED:
                installing.result()
                pending[pool] = [installing, *busy, pool.submit(_call, texts())]
                return pending[pool][-1]
        return None

    def stop(pool: Any) -> None:
        # loky's own thread fails with a traceback if it is stopped before it has seen every batch.
        while not all(batch.running() or batch.done() for batch in pending.get(pool, ())):
            time.sleep(0.001)
        pool.shutdown(kill_workers=True)

    with ExitStack() as stack:
        for _ in range(count):
            from joblib.externals.loky import ProcessPoolExecutor

            pool = ProcessPoolExecutor(
                1, initializer=_prepare, initargs=(os.getpid(),), env={"OMP_NUM_THREADS": "1"}
            )
            stack.callback(stop, pool)
            with _deaf_to_ctrl_c():
                pending[pool] = [pool.submit(_install, function)]
        try:
            yield Workers(offer, lambda: (_QUEUED + 2) * count)
        except BrokenExecutor as error:
            raise InputError(
                "A worker process was stopped, perhaps for lack of memory. "
                f"Run the job again with {option('n_jobs', 1)} to continue."
            ) from error


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """A process started here inherits this, or Ctrl-C would print a traceback from its imports."""
    with ExitStack() as stack:
        with suppress(ValueError):  # outside the main thread
            stack.callback(signal.signal, SIGINT, signal.signal(SIGINT, signal.SIG_IGN))
        yield


def _prepare(parent: int) -> None:
    """Leave Ctrl-C and standard output to the parent, and end when it does, however it does."""

    def follow() -> None:
        if os.name == "nt" and (process := parent_process()):
            process.join()
        while os.name != "nt" and os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    signal.signal(SIGINT, signal.SIG_IGN)
    os.dup2(2, 1)
    threading.Thread(target=follow, daemon=True).start()


def _install(function: Callable[[Texts], Any]) -> None:
    _installed.append(function)


def _call(texts: Texts) -> Any:
    return _installed[0](texts)
