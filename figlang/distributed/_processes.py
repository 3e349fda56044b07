"""Helpers for this process, on the machine's other cores.

These are plain subprocesses because multiprocessing's pools run the caller's script again, outlive
a killed parent, and cannot be stopped in mid-batch.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from queue import SimpleQueue
from typing import Any

from figlang.distributed._tasks import Texts
from figlang.errors import InputError

_QUEUED = 2  # batches a process, so that it has another to go on with
_PIPE_BYTES = 2**20


class Processes:
    """Run a function in `count` other processes, which start in the background."""

    def __init__(self, function: Callable[[Texts], Any], count: int) -> None:
        self.lookahead = (_QUEUED + 2) * count
        self._threads = ThreadPoolExecutor(max(count, 1))
        self._idle: SimpleQueue[_Process] = SimpleQueue()
        self._pending: list[Future[Any]] = []
        self._all = [_Process() for _ in range(count)]
        packed = pickle.dumps(function) if count else b""
        self._starts = [self._threads.submit(self._ask, process, packed) for process in self._all]

    def offer(self, texts: Callable[[], Texts]) -> "Future[Any] | None":
        """Take a batch, unless every process that has started has enough to do."""
        started = len([start.result() for start in self._starts if start.done()])
        self._pending = [future for future in self._pending if not future.done()]
        if len(self._pending) >= _QUEUED * started:
            return None
        packed = pickle.dumps(texts())
        self._pending.append(self._threads.submit(lambda: self._ask(self._idle.get(), packed)))
        return self._pending[-1]

    def __enter__(self) -> None:
        pass

    def __exit__(self, *_: object) -> None:
        for process in self._all:
            process.kill()
        self._threads.shutdown(cancel_futures=True)
        for process in self._all:
            process.communicate()

    def _ask(self, process: "_Process", packed: bytes) -> Any:
        try:
            return process.ask(packed)
        finally:
            self._idle.put(process)


class _Process(subprocess.Popen[bytes]):
    """A Python that runs `serve`, out of the reach of Ctrl-C, until its input ends."""

    def __init__(self) -> None:
        super().__init__(
            [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "OMP_NUM_THREADS": "1"},
            start_new_session=True,
            pipesize=_PIPE_BYTES,
        )

    def ask(self, packed: bytes) -> Any:
        assert self.stdin and self.stdout
        try:
            self.stdin.write(packed)
            self.stdin.flush()
            answer = pickle.load(self.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            raise InputError(
                "A worker process was stopped, perhaps for lack of memory. "
                "Run the same command with --jobs 1 to continue."
            ) from error
        if isinstance(answer, Exception):
            raise answer
        return answer


def serve() -> None:
    """Read a function, and then answer each batch with its result or its error."""
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # so that a library that prints cannot garble an answer
    with suppress(OSError, EOFError, pickle.UnpicklingError), answers:  # the parent has gone
        function, answer = pickle.load(sys.stdin.buffer), None
        while True:
            answers.write(pickle.dumps(answer))
            answers.flush()
            texts = pickle.load(sys.stdin.buffer)
            try:
                answer = function(texts)
            except Exception as error:
                answer = error
