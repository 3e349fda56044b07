"""Run a command, and turn whatever stops it into one line and an exit status."""

import atexit
import gc
import logging
import os
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module

from figlang._messages import OPTION_STYLE
from figlang.cli._parser import as_flag, build_parser
from figlang.cli._terminal import notify
from figlang.errors import InputError, MissingExtraError

# A shell reports a program that a signal ended as 128 plus the signal's number.
_MISTAKE, _INTERRUPTED, _PIPE_CLOSED = 2, 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line, and return its exit status.

    Parameters
    ----------
    argv : sequence of str, optional
        The arguments; by default, those of this process.

    Returns
    -------
    int
    """
    words = sys.argv[1:] if argv is None else argv
    # Arrow's own allocator keeps freed batches, some 40 MB of them, and is no faster on these.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    if argv is None:
        # The process is ours. Searching the libraries' objects for cycles, as they load and again
        # on the way out, would take an eighth of a first report's time.
        gc.set_threshold(50_000)
        atexit.register(gc.freeze)
    style = OPTION_STYLE.set(as_flag)
    try:
        with _tidy_on_kill():
            args = build_parser().parse_args(words or ["--help"])
            if getattr(args, "scheduler", None):
                # Dask logs a traceback for a lost connection, which the job reports in a line.
                logging.getLogger("distributed.client").disabled = True
            # Each command imports only what it needs, which keeps --help and --text quick.
            import_module(f"figlang.cli._{args.command}").run(args)
            sys.stdout.flush()
    except (InputError, MissingExtraError) as error:
        notify(f"figlang: {error}")
        return _MISTAKE
    except KeyboardInterrupt as interruption:
        notify(" ".join(["figlang: Stopped.", *getattr(interruption, "__notes__", ())]))
        return _INTERRUPTED
    except BrokenPipeError:
        return _PIPE_CLOSED
    except OSError as error:  # such as a full disk under standard output or temporary files
        notify(f"figlang: {error}. Put that right, then run the same command again.")
        return _MISTAKE
    finally:
        OPTION_STYLE.reset(style)
        _drop_unwritable_output()
    return 0


def _drop_unwritable_output() -> None:
    """Otherwise Python would try it again on its way out, and complain."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@contextmanager
def _tidy_on_kill() -> Iterator[None]:
    """Make ``kill`` unwind as Ctrl-C does, so that drafts and copies of input are removed."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    previous = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, previous)
