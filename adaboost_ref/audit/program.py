"""Their file and its modules, taken together, and what every run of them shares."""

import traceback
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

from .adapting import Changes
from .confining import refuse_input, start_clean, time_limit
from .data_files import DataFiles
from .failures import explained
from .instrumenting import Site
from .loading import Module
from .old_libraries import import_as_of_old
from .outline import Outline, outline_of
from .pinning import bare
from .source import Failure, Source
from .watching import Watch

UNCHANGED = Changes()


class Program:
    """Their file and the modules beside it, instrumented around one loop."""

    def __init__(self, source: Source, changes: Changes = UNCHANGED) -> None:
        self.changes = changes
        self.answer: Callable[..., str] = refuse_input  # for their `input`
        self.files: DataFiles | None = None  # without it, their paths are left as they are
        self.sites: list[Site] = []
        self.watch = Watch(self.sites, 0, 0)
        self.data: dict[str, Any] = {}  # ours, for code that would split its own
        self.pins: dict[str, Any] = {}  # ours, for variables of the training
        self.passed_over: list[tuple[Failure, set[str]]] = []  # and what each would have set
        self.added_to_path: list[Path] = []
        self.packages: set[str] = set()
        self.unimported: set[str] = set()  # the CUSTOMARY names that we had to supply
        self.modules: dict[Path, Module] = {}
        self.main = Module(self, source)

    def restart(self, watch: Watch, given: dict[str, Any], pins: bool = False) -> None:
        """Forget every earlier run. The `given` variables stand whatever is assigned to them."""
        self.watch, self.pins, self.passed_over = watch, given if pins else {}, []
        start_clean()
        for module in self.modules.values():
            module.restart(given if module is self.main else {})

    def outline(self) -> Outline:
        return outline_of(*(module.source.tree for module in self.modules.values()))

    def definition(self, name: str) -> Any:
        """A function or class of any of their modules, whether or not the file imports it."""
        return next(m for m in self.modules.values() if name in m.setters).find(name)

    def path_here(self, path: Any, reads: bool, called: str) -> Any:
        return self.files.here(path, reads, called) if self.files else path

    def fewer(self, *tables: Any) -> tuple[Any, ...]:
        return self.files.fewer(tables) if self.files else tables

    def row_count(self, theirs: float) -> float:
        """Ours, of the same type, in place of one that is written in their code."""
        return type(theirs)(self.data.get("n", theirs))

    def pass_over(self, error: Exception, altered: set[str]) -> None:
        """Where our data is pinned, the loading of theirs may fail, and so may what follows it.

        Any other failure may be the code's own, which a pass must not hide.
        """
        unset = (bare(name) for _, names in self.passed_over for name in names)
        is_unset = any(f"'{name}'" in str(error) for name in unset)
        follows = self.passed_over and (is_unset or isinstance(error, LookupError | ValueError))
        if not (self.pins and (follows or isinstance(error, OSError | ImportError))):
            raise error
        self.passed_over.append((self.failure(error), altered - self.pins.keys()))

    def trainer(self, function: Callable[..., Any]) -> Callable[..., Any]:
        """The function that holds the loop, made to tell the watch what it returns."""

        @wraps(function)
        def reporting(*arguments: Any, **keywords: Any) -> Any:
            result = function(*arguments, **keywords)
            self.watch.trained(result)
            return result

        return reporting

    def library(self, name: str) -> Any:
        """A package that their code imports or plainly expects, if it is installed; else None."""
        try:
            with time_limit(0):
                return import_as_of_old(name, ()) if name in self.packages else None
        except ImportError:
            return None

    def failure(self, error: BaseException) -> Failure:
        """What an exception says to the author, and the last line of theirs that it passed."""
        frames = reversed(traceback.extract_tb(error.__traceback__))
        sources = {str(path): module.source for path, module in self.modules.items()}
        places = [sources[f.filename].place(f.lineno or 1) for f in frames if f.filename in sources]
        return explained(error, places[0] if places else None)
