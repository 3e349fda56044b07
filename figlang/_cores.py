"""What ``n_jobs`` means."""

import os

from figlang.errors import InputError


def count_workers(n_jobs: int | None) -> int:
    """Read ``n_jobs`` as scikit-learn does: None is 1, -1 every core, and -2 all but one."""
    if n_jobs is None:
        return 1
    if n_jobs == 0:
        raise InputError("n_jobs cannot be 0. Pass a number of cores, or -1 for all of them.")
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return n_jobs if n_jobs > 0 else max((cores or 1) + 1 + n_jobs, 1)
