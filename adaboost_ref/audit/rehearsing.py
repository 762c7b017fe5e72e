"""Run the author's own program, as far as the end of its first training."""

import re
import sys
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from .answering import command_line, typist
from .calling import Caller, Run, seed_everything
from .data_files import DataFiles, files_under
from .loading import Module
from .outline import Definition, flattened
from .program import Program
from .samples import OWN_DATA, Sample
from .scripts import Script
from .siblings import is_project
from .source import LARGEST_CODE, Source
from .top_level import Import
from .watching import OpenWatch

MOST_DRIVERS = 6
ASIDE = 1.5  # seconds


def drivers_of(path: Path) -> Iterator[Source]:
    """The scripts and notebooks near this file that import it, the likeliest first."""
    root = next(folder for folder in path.parents if not (folder / "__init__.py").exists())
    roots = dict.fromkeys([path.parent, root, *([root.parent] if is_project(root.parent) else [])])
    above = (file for folder in path.parents[1:2] for file in sorted(folder.glob("*.*")))
    found = dict.fromkeys([*(file for folder in roots for file in files_under(folder)), *above])
    near = [file for file in found if file.suffix in (".py", ".ipynb")]
    imports = rf"\b(from|import) [\w., ]*\b{re.escape(path.stem)}\b|import [\w, ]*boost"
    for file in sorted(near, key=lambda file: not re.search("main|run|ada", file.stem.lower())):
        try:
            small = file != path and file.stat().st_size < 10 * LARGEST_CODE
            likely = small and re.search(imports.encode(), file.read_bytes(), re.IGNORECASE)
            if likely and path in Program(source := Source(file)).modules:
                yield source
        except (ValueError, OSError):
            continue


def rehearse(caller: Caller, module: Module, script: Script, files: DataFiles) -> Run:
    """A statement that fails is passed over, as in a notebook, and is kept in `skipped`."""
    program = caller.program
    watch = OpenWatch(program.sites)
    run = Run(Sample(OWN_DATA, [], []), watch, {})
    module.use(
        [s for s in flattened(module.source.tree.body) if isinstance(s, Definition | Import)]
    )
    program.files = files
    program.answer = typist(module.source, program.outline())
    program.restart(watch, {})
    sys.argv = [module.source.path.name, *command_line(module.source, program.outline())]
    program.library("numpy")  # so that it is seeded
    seed_everything(files.offset)
    for statement in script.statements:
        # An aside is often another experiment, and must not use up the time.
        runner = replace(caller, seconds=ASIDE) if statement in script.asides else caller
        failure = caller.slow.get(statement) or runner.attempt_in(
            run, partial(module.run, statement)
        )
        if watch.is_full or caller.hangs:
            break
        if failure and runner.hangs:
            caller.slow[statement] = failure
        if failure and not watch.passes:
            message = failure.message.replace(f"{files.scratch}/", "")
            run.skipped.append(failure._replace(message=message))
    if watch.passes and not watch.passes[-1].finished and caller.hangs:
        watch.passes.pop()
        watch.repeated = True  # so the model is not that of the passes kept
    return run
