"""What every benchmark shares: recording a table, timing rivals, and resuming a long run."""

import hashlib
import json
import os
import platform
import re
import shlex
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from threadpoolctl import threadpool_limits

ROOT = Path(__file__).parents[1]
RESULTS = ROOT / "benchmarks" / "results"


def record(
    name: str,
    *,
    topic: str,
    title: str,
    columns: Sequence[str],
    rows: Sequence[Sequence[Any]],
    method: str,
    command: str | None = None,
    save: bool = True,
) -> None:
    """Print a table, and save it as ``results/<name>.json`` for the benchmarks page.

    Parameters
    ----------
    name : str
        Tables of a topic appear in the order of their names.
    topic, title : str
        The page's section, and the table's heading. `benchmarks.page.TOPICS` orders the sections.
    columns, rows : sequence
        A float shows three decimals, an `Estimate` its interval, and None a dash.
    method : str
        The metric, split, seeds and number of candidates, in a sentence or two.
    command : str, optional
        What reproduces the table; by default, the command that is running.
    save : bool, default=True
        False for a quick run, whose figures must not replace the published ones.
    """
    table = {
        "topic": topic,
        "title": title,
        "columns": list(columns),
        "rows": [[_show(cell) for cell, _ in zip(row, columns, strict=True)] for row in rows],
        "method": method,
        "command": command or _command(),
        "hardware": _hardware(),
    }
    print(markdown(table))
    if save:
        _write_json(RESULTS / f"{name}.json", table)


def markdown(table: Mapping[str, Any]) -> str:
    """Render a recorded table with its heading and its method."""
    grid = [table["columns"], ["---"] * len(table["columns"]), *table["rows"]]
    lines = ["| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |" for row in grid]
    source = f"`{table['command']}` on {table['hardware']}."
    return "\n\n".join([f"### {table['title']}", "\n".join(lines), table["method"], source]) + "\n"


def time_side_by_side(
    rivals: Mapping[str, Callable[[], object]],
    *,
    cores: int = 1,
    repeats: int = 3,
    clock: Callable[[], float] = time.perf_counter,
) -> dict[str, float]:
    """Return each rival's best time in seconds, from taking turns on the same cores.

    On a busy machine, pass ``clock=time.process_time``. That leaves out child processes.
    """
    best = dict.fromkeys(rivals, float("inf"))
    with pinned(cores):
        for _ in range(repeats):
            for name, run in rivals.items():
                start = clock()
                run()
                best[name] = min(best[name], clock() - start)
    return best


@contextmanager
def pinned(cores: int) -> Iterator[None]:
    """Keep this process's threads, and the processes that it starts, on `cores` cores (Linux)."""

    def allow(cpus: set[int]) -> None:
        for thread in Path("/proc/self/task").iterdir():
            with suppress(ProcessLookupError):  # a thread may end at any moment
                os.sched_setaffinity(int(thread.name), cpus)

    allowed = os.sched_getaffinity(0)
    allow(set(sorted(allowed)[:cores]))
    try:
        with threadpool_limits(cores):
            yield
    finally:
        allow(allowed)


def cached(benchmark: str, key: Any, compute: Callable[[], Any]) -> Any:
    """Return a finished cell of a long benchmark from ``runs/``, or compute and keep it.

    `key` names everything that the cell depends on. The result comes back as JSON holds it, so
    arrays and tuples as lists. Delete ``runs/cells/<benchmark>`` to start again.
    """
    digest = hashlib.sha256(_as_json(key).encode()).hexdigest()[:16]
    folder = Path(os.environ.get("FIGLANG_CELLS") or ROOT / "runs" / "cells")
    path = folder / benchmark / f"{digest}.json"
    if not path.exists():
        _write_json(path, {"key": key, "value": compute()})
    return json.loads(path.read_text("utf-8"))["value"]


def _show(cell: Any) -> str:
    if hasattr(cell, "item"):
        cell = cell.item()
    if cell is None:
        return "–"
    if isinstance(cell, float):
        return f"{cell:.3f}" if abs(cell) < 100 else f"{cell:,.0f}"
    return f"{cell:,}" if type(cell) is int else str(cell)


def _command() -> str:
    spec = sys.modules["__main__"].__spec__
    program = (
        ["-m", spec.name.removesuffix(".__main__")]
        if spec
        else [os.path.relpath(sys.argv[0], ROOT)]
    )
    return shlex.join(["python", *program, *sys.argv[1:]])


def _hardware() -> str:
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.+)", info.read_text() if info.exists() else "")
    processor = model[1] if model else platform.machine()
    return f"{processor}, {os.cpu_count()} cores, Python {platform.python_version()}"


def _as_json(value: Any) -> str:
    return json.dumps(value, indent=1, ensure_ascii=False, default=lambda array: array.tolist())


def _write_json(path: Path, value: Any) -> None:
    """Write whole or not at all, so that an interrupted run leaves no broken file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(f".{os.getpid()}.part")
    partial.write_text(_as_json(value) + "\n", "utf-8")
    partial.replace(path)
