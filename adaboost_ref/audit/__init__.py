"""Audit an unmodified Python file or notebook, down to the wrong line. See docs/audit.md.

In a child process (`examining`), their code is loaded (`source`, `adapting`, `loading`), called
(`searching`, `planning`, `calling`), watched (`instrumenting`, `watching`, `stretches`) and asked
for its vote (`predictors`, `predicting`, `overhearing`). Its variables are identified (`histories`,
`steps`, `identifying`) and written as traces (`tracing`, `polling`, `voting`, `locating`).

Back here the verifier judges those (`collating`), a fault must be borne out (`corroborating`),
and `reporting` words the result.

If that gives no verdict, a second child lets the code choose its own rows (`following`): it runs
the author's program (`scripts`, `rehearsing`) on the author's files (`data_files`) or on ours
(`inventing`), or changes our calls until one gets through (`altering`, `supplying`, `pinning`,
`climbing`). It works out afterwards what the rows were (`recovering`, `followed`).
"""

import os
from dataclasses import replace
from pathlib import Path
from time import monotonic

from ..child import run_in_child
from ..output import FilePath
from ..verify import Report
from .collating import collate, stuck, with_own_rows
from .examining import examine
from .following import follow
from .options import Options
from .reporting import Audit
from .source import Failure, Source

__all__ = ["Audit", "Options", "audit"]


def audit(path: FilePath, options: Options | None = None) -> Audit:
    """Run the AdaBoost in this file on our data, with your rights, and have its numbers judged."""
    options = options or Options()
    if os.name != "posix":
        raise ValueError("running your code needs Linux or macOS: on Windows, use WSL")
    file = Path(path).resolve()
    if not file.exists():
        raise ValueError(f"there is no file {path}")
    source, started = Source(file), monotonic()
    try:
        found = on_our_data(str(path), source, options)
    except RuntimeError as error:
        return Audit(str(path), Report(), failures=(our_failure(error),))
    left = options.timeout - (monotonic() - started)
    if found.verdict == "unknown" and left > max(1, options.timeout / 5):
        return on_its_own_rows(found, file, replace(options, timeout=left))
    return found


def on_our_data(path: str, source: Source, options: Options) -> Audit:
    file = source.path
    results, timed_out, stack = run_in_child(examine, (file, options), [options.timeout])
    if results:
        return collate(path, results[0], options)
    late = f"It was still running after {options.timeout:g} seconds."
    trouble = late if timed_out else "It brought Python down, or ended the process."
    # The stack gives names in ASCII, with escapes.
    name = str(file).encode("ascii", "backslashreplace").decode()
    places = (source.place(line) for found, line in stack if found == name)
    return stuck(path, "call", [Failure(trouble, next(places, None))])


def on_its_own_rows(first: Audit, file: Path, options: Options) -> Audit:
    try:
        results = run_in_child(follow, (file, options), [options.timeout]).results
        return with_own_rows(first, results[0], options) if results else first
    except (RuntimeError, ValueError) as error:
        return replace(first, failures=(*first.failures, our_failure(error)))


def our_failure(error: Exception) -> Failure:
    """Said, and not raised: it must not cost a marker the other files' rows."""
    cause = str(error).strip().splitlines()[-1]
    return Failure(f"The audit itself failed, which says nothing about the code: {cause}")
