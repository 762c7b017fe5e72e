"""Run other people's code in a child process, with limits on time, memory and output.

This guards against accidents. It is no defence against malice: the code has the user's rights.
Time is kept by `faulthandler`, whose watchdog cannot be caught, works inside C code, says where
the code was, and exists on Windows.
"""

import faulthandler
import gc
import json
import os
import pickle
import re
import signal
import subprocess
import sys
import traceback
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple, NoReturn

MEMORY = 2 * 2**30  # bytes
OUTPUT = 20 * 2**20  # bytes in any one file
START = f"import sys; sys.path.insert(0, sys.argv.pop()); import {__name__} as c; c.serve()"
# No plot window or debugger may wait for a person, and NumPy's threads would eat the memory limit.
UNATTENDED = {"MPLBACKEND": "Agg", "PYTHONBREAKPOINT": "0", "PYTHONHASHSEED": "0"}
UNATTENDED |= {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "JOBLIB_MULTIPROCESSING": "0"}


class Ending(NamedTuple):
    """What the job yielded and, if it was cut short, its stack (file, line), innermost first."""

    results: list[Any]
    timed_out: bool
    stack: list[tuple[str, int]]


def run_in_child(
    job: Callable[..., Iterable[Any]], arguments: Sequence[Any], seconds: Sequence[float]
) -> Ending:
    """Run `job(*arguments)`, whose result k is plain data and may take `seconds[k]`.

    It is given an empty temporary directory. It and its own children are gone on return.
    """
    with TemporaryDirectory(prefix="adaboost-ref-", ignore_cleanup_errors=True) as folder:
        channel, scratch = Path(folder, "channel"), Path(folder, "scratch")
        channel.touch()
        scratch.mkdir()
        late = run_and_clear_up(
            [sys.executable, "-B", "-P", "-c", START, str(Path(__file__).parents[1])],
            pickle.dumps((job, arguments, seconds, channel)),
            os.environ | UNATTENDED | {"TMPDIR": str(scratch)},
            sum(seconds) + 5,  # only if the child's own watchdog fails
        )
        written = channel.read_text("ascii", "replace")
    results = [json.loads(line)[0] for line in re.findall(r"(?m)^\[.*\]$", written)]
    dump = re.sub(r"(?m)^\[.*\n", "", written)
    if dump.startswith("Traceback"):
        raise RuntimeError(f"adaboost-ref failed in its child process:\n{dump}")
    stack = [(file, int(line)) for file, line in re.findall(r'File "(.*)", line (\d+)', dump)]
    return Ending(results, late or dump.startswith("Timeout"), stack)


def run_and_clear_up(
    command: list[str], request: bytes, environment: dict[str, str], seconds: float
) -> bool:
    """Run a command, and end its whole process group. Was it out of time?"""
    with subprocess.Popen(
        command,
        env=environment,
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    ) as child:
        try:
            child.communicate(request, seconds)
        except subprocess.TimeoutExpired:
            return True
        finally:
            child.kill()
            with suppress(AttributeError, OSError):  # Windows has no groups
                os.killpg(child.pid, signal.SIGKILL)
    return False


def serve() -> NoReturn:
    """The child's side of `run_in_child`: one line of JSON for each result."""
    job, arguments, seconds, path = pickle.load(sys.stdin.buffer)
    limit_resources(sum(seconds))
    gc.set_threshold(50_000)  # an audit keeps so many small records that sweeping them would show
    with open(path, "w", encoding="ascii", errors="replace") as channel:
        faulthandler.enable(channel)
        try:
            results = iter(job(*arguments))
            for allowed in seconds:
                faulthandler.dump_traceback_later(allowed, exit=True, file=channel)
                print(json.dumps([next(results)]), file=channel, flush=True)
        except StopIteration:
            pass
        except Exception:
            traceback.print_exc(file=channel)
    os._exit(0)  # without waiting for any thread of theirs


def limit_resources(seconds: float) -> None:
    if sys.platform != "win32":
        import resource

        for limit, most in (
            (resource.RLIMIT_DATA, MEMORY),
            (resource.RLIMIT_FSIZE, OUTPUT),
            (resource.RLIMIT_CPU, int(seconds) + 5),
            (resource.RLIMIT_CORE, 0),
        ):
            with suppress(ValueError, OSError):  # a lower limit may be in force already
                resource.setrlimit(limit, (most, most))
