"""What their code may not do in the child process: wait, use the network, or change the machine."""

import os
import signal
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NoReturn

WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND
CHANGES = {  # each event, and which of its arguments name what it changes
    **dict.fromkeys(("os.remove", "os.mkdir", "os.rmdir", "os.truncate", "shutil.rmtree"), (0,)),
    **dict.fromkeys(("open", "os.chmod", "os.chown", "os.utime"), (0,)),
    **dict.fromkeys(("os.rename", "os.link"), (0, 1)),
    "os.symlink": (1,),
}
PROGRAMS = {"os.system", "os.exec", "os.posix_spawn", "os.spawn", "subprocess.Popen"}
NETWORK = {"socket.connect", "socket.getaddrinfo", "socket.gethostbyname", "socket.sendto"}
change_directory = os.chdir  # kept for us, when their code loses it


class Interrupted(BaseException):
    """We stopped their code. It is no Exception, so that `except Exception` lets it through."""


class TooLong(Interrupted):
    """Their code ran past its time."""


class Enough(Interrupted):
    """We have seen what we came for."""


def confine() -> None:
    """Move to the scratch directory, and forbid the network, programs and writing elsewhere."""
    os.chdir(tempfile.gettempdir())
    os.chdir = lambda path: None
    time.sleep = lambda _: None  # so a loop that waits for ever spends its time, and is stopped
    scratch = Path.cwd()

    def refuse(event: str, arguments: tuple[Any, ...]) -> None:
        if event in NETWORK:
            raise PermissionError("code under test may not use the network")
        if event in PROGRAMS:
            raise PermissionError("code under test may not start programs")
        if event in CHANGES and (event != "open" or arguments[2] & WRITING):
            for name in (arguments[k] for k in CHANGES[event]):
                path = scratch if isinstance(name, int) else Path(os.fsdecode(name)).resolve()
                if not (path.is_relative_to(scratch) or (event, str(path)) == ("open", os.devnull)):
                    raise PermissionError(f"code under test may not write to {path}")

    sys.addaudithook(refuse)


def start_clean() -> None:
    """Move to an empty directory, so that no run finds a checkpoint that another left."""
    change_directory(tempfile.mkdtemp())


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Raise TooLong after this much processor time, which a busy machine does not stretch.

    A limit of 0 stops the clock of the limit around it.
    """

    def interrupt(*_: object) -> NoReturn:
        raise TooLong("It was still running when its time ran out.")

    signal.signal(signal.SIGPROF, interrupt)
    outer = signal.setitimer(signal.ITIMER_PROF, seconds, 0.05)  # and again, if they catch it
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, *outer)


def refuse_input(*_: object) -> NoReturn:
    """What their code gets for `input`."""
    raise Interrupted("It calls input(), and nobody is there to answer.")
