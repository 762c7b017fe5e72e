"""Run the author's own program, as far as the end of its first training."""

import re
import sys
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from .answering import command_line, leading_words, menus_in, typist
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
            if likely and path in Program(source := Source(file, revives=True)).modules:
                yield source
        except (ValueError, OSError):
            continue


class Rehearsal:
    """One way through their program, which can be run on any copies of its files."""

    def __init__(self, caller: Caller, module: Module, script: Script) -> None:
        self.caller, self.module, self.script = caller, module, script
        source, outline = module.source, caller.program.outline()
        module.use([s for s in flattened(source.tree.body) if isinstance(s, Definition | Import)])
        loop = caller.program.changes.loop
        assert loop
        self.leading = leading_words(outline, loop)
        self.words = [source.path.name, *command_line(source, outline, loop)]
        self.menus = menus_in(outline)
        self.has_driver = module is not caller.program.main

    def __str__(self) -> str:
        name, start = self.module.source.path.name, self.script.start
        how = "with the call in its comment" if self.module.source.is_revived else "as it stands"
        return f"{start}() in {name}" if start else f"in {name}, {how}"

    def run(self, files: DataFiles) -> Run:
        """A statement that fails is passed over, as in a notebook."""
        caller, program = self.caller, self.caller.program
        watch = OpenWatch(program.sites)
        run = Run(Sample(OWN_DATA, [], []), watch, {})
        program.files, program.answer = files, typist(self.menus, files.folder, self.leading)
        program.restart(watch, {})
        sys.argv, files.typed = list(self.words), list(map(str, self.words))
        program.library("numpy")  # so that it is seeded
        seed_everything(files.offset)
        for statement in self.script.statements:
            # An aside is often another experiment, and must not use up the time.
            runner = replace(caller, seconds=ASIDE) if statement in self.script.asides else caller
            action = partial(self.module.run, statement)
            failure = caller.slow.get(statement) or runner.attempt_in(run, action)
            if watch.is_full or caller.hangs:
                break
            if failure and runner.hangs:
                caller.slow[statement] = failure
            if failure and watch.passes:
                run.late = run.late or failure
            elif failure:
                message = failure.message.replace(f"{files.scratch}/", "")
                run.skipped.append(failure._replace(message=message))
        if caller.hangs:
            watch.cut_short()
        run.is_authentic = not (files.missing or files.is_our_choice or run.skipped)
        return run
