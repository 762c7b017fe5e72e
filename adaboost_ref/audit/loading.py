"""Load their code so that a top-level statement runs only when a name that it sets is needed.

So code that reads data, plots, or imports what the algorithm never uses is never run. Python
looks for an unknown global among the builtins, and ours answer by running the statements for it.
"""

import ast
import builtins
import re
import sys
from collections.abc import Callable, Iterable
from copy import deepcopy
from importlib import import_module
from pathlib import Path
from types import CodeType, ModuleType
from typing import TYPE_CHECKING, Any

from .adapting import Adapter, capped, overruled
from .confining import Interrupted, time_limit
from .instrumenting import Instrumenter
from .old_libraries import import_as_of_old, single
from .old_pandas import is_frame
from .outline import Definition, flattened, last_name
from .pinning import Pinner, pins_of
from .siblings import added_to_path, files_at, folders_for
from .source import Source
from .stand_ins import DECORATIVE, Inert, base_class
from .top_level import Import, setters_of

if TYPE_CHECKING:
    from .program import Program

IMPLIED = {"shape": "numpy"}  # by an attribute that the code uses
IMPLIED |= dict.fromkeys(
    ("iloc", "loc", "to_numpy", "columns", "values", "drop", "iterrows"), "pandas"
)
# A notebook may have had these from a cell that is gone, and a script from an old `import *`.
CUSTOMARY = {"np": "numpy", "pd": "pandas", "math": "math", "plt": "matplotlib.pyplot"}
KEPT_FROM_NUMPY = {"max", "min", "round", "bool", "float", "int", "object"}  # as NumPy 1 kept them


class Builtins(dict[str, Any]):
    """Python's builtins, which ask `find` for any other name."""

    find: Callable[[str], Any]

    def __missing__(self, name: str) -> Any:
        return self.find(name)


class Module:
    """One file of theirs."""

    def __init__(self, program: "Program", source: Source) -> None:
        self.program, self.source = program, source
        program.modules[source.path] = self
        self.object = ModuleType(f"audited_{len(program.modules)}")
        self.namespace = vars(self.object)
        sys.modules[self.object.__name__] = self.object
        self._compiled: dict[ast.stmt, CodeType] = {}
        self._sought: set[str] = set()
        self._starred: list[ast.ImportFrom] = []
        program.added_to_path += added_to_path(source.tree, source.path)
        self.use(list(flattened(source.tree.body)))
        self.restart({})
        calls = (node for node in ast.walk(source.tree) if isinstance(node, ast.Call))
        of_dicts = {call.func for call in calls if last_name(call.func) == "values"}
        for node in ast.walk(source.tree):
            if isinstance(node, Import):
                self._notice(node)
            elif isinstance(node, ast.Attribute) and node.attr in IMPLIED and node not in of_dicts:
                program.packages.add(IMPLIED[node.attr])
            elif isinstance(node, ast.Name) and node.id in CUSTOMARY:
                program.packages.add(CUSTOMARY[node.id])

    def use(self, statements: list[ast.stmt]) -> None:
        """Take these as the top level. A definition of a name beats any other statement."""
        self.setters = setters_of(statements)
        self.variables = {
            name
            for name, found in self.setters.items()
            if not any(isinstance(statement, Definition | Import) for statement in found)
        }

    def restart(self, given: dict[str, Any]) -> None:
        watch, name = self.program.watch, self.object.__name__
        kept = {key: value for key, value in vars(builtins).items() if key not in self.setters}
        self.builtins = Builtins(kept, input=self.program.answer, print=Inert(), display=Inert())
        self.builtins.update(__import__=self._import, get_ipython=Inert())
        self.builtins.update(__leave__=watch.leave, __data__=self.program.data)
        self.builtins.update(__begin_pass__=watch.begin_pass, __end_pass__=watch.end_pass)
        self.builtins.update(__end_call__=watch.end_call, __trainer__=self.program.trainer)
        self.builtins.update(__base__=base_class, __path_here__=self.program.path_here)
        self.builtins.update(
            __overruled__=overruled,
            __capped__=capped,
            __fewer__=self.program.fewer,
            __locals__=locals,
            __is_frame__=is_frame,
            __row_count__=self.program.row_count,
            __pins__=self.program.pins,
            __pass_over__=self.program.pass_over,
        )
        self.builtins.find = self._global
        self.namespace.clear()
        self.namespace.update(given, __name__=name, __file__=self.source.path.name)
        self.namespace.update(__builtins__=self.builtins, __getattr__=self._attribute)
        self.namespace.update(__dir__=lambda: {*self.namespace, *self.setters})
        self.namespace.update(__see__=watch.eyes, __single__=single)  # globals are found sooner
        self._given = given
        self._done: set[ast.stmt] = set()
        self.errors: dict[str, BaseException] = {}
        self._stars: list[Any] | None = None

    @property
    def has_stars(self) -> bool:
        """Then we cannot tell, without running it, which names it has."""
        return bool(self._starred)

    def find(self, name: str) -> Any:
        """The value of a global, after the statements that set it have run. Else a KeyError."""
        self._import_stars()
        for statement in [] if name in self.namespace else self.setters.get(name, []):
            if statement not in self._done:
                try:
                    with self.program.watch.looking_away():
                        self.run(statement)
                except (Exception, SystemExit, Interrupted) as error:
                    self.errors.setdefault(name, error)
        if name in self.namespace:
            return self.namespace[name]
        if name in self.errors:
            raise self.errors[name]
        for star in reversed(self._stars or []):
            if not name.startswith("_") and hasattr(star, name):
                return getattr(star, name)
        may_have_had = self._starred or self.source.path.suffix.lower() == ".ipynb"
        if name in CUSTOMARY and name not in self.setters and may_have_had:
            self.program.unimported.add(name)
            return self._import(CUSTOMARY[name], fromlist=["__name__"])
        return vars(builtins)[name]

    def run(self, statement: ast.stmt) -> None:
        """Run a statement at the top level."""
        self._import_stars()
        self._done.add(statement)
        if statement not in self._compiled:
            program, changes = self.program, self.program.changes
            changes = changes if self is program.main else changes._replace(loop=None)
            copied = deepcopy(statement)
            if changes.loop and changes.may_pin:
                Pinner(pins_of(program.outline(), changes.loop)).visit(copied)
            adapted = ast.fix_missing_locations(Adapter(changes).visit(copied))
            tree = Instrumenter(self.source, program.sites, changes.loop).rewrite(adapted)
            flags = import_module("__future__").annotations.compiler_flag  # they are never needed
            self._compiled[statement] = compile(tree, self.source.path, "exec", flags)
        try:
            exec(self._compiled[statement], self.namespace)
        finally:
            self.namespace.update(self._given)

    def _global(self, name: str) -> Any:
        try:
            return self.find(name)
        except KeyError as unknown:  # the name may have been due from `import *`
            raise self.errors.get("*", unknown) from None

    def _attribute(self, name: str) -> Any:
        if name.startswith("__") or name in self._sought:  # modules may import * from each other
            raise AttributeError(name)
        self._sought.add(name)
        try:
            return self.find(name)
        except KeyError:
            raise AttributeError(f"{self.source.path.name} has no {name}") from None
        finally:
            self._sought.remove(name)

    def _import_stars(self) -> None:
        if self._stars is not None:
            return
        self._stars = []
        for node in self._starred:
            try:
                star = self._import(node.module or "", fromlist=["*"], level=node.level)
            except ImportError as error:
                self.errors.setdefault("*", error)
                continue
            self._stars.append(star)
            # Only these few names, such as NumPy's `sum`, would be found without asking `find`.
            for name in set(getattr(star, "__all__", ())) & set(self.builtins) - KEPT_FROM_NUMPY:
                if not name.startswith("_"):
                    self.builtins[name] = getattr(star, name)

    def _notice(self, node: Import) -> None:
        """Note the packages that an import names, and read the siblings, running nothing."""
        names, level = [alias.name for alias in node.names], 0
        if isinstance(node, ast.ImportFrom):
            if names == ["*"] and node.module != self.source.path.stem:
                self._starred.append(node)
            names, level = (
                [node.module or "", *(f"{node.module or ''}.{n}" for n in names)],
                node.level,
            )
        for name in names:
            if not self._sibling(name, level):
                self.program.packages.add(name.partition(".")[0])

    def _sibling(self, name: str, level: int) -> Any:
        """The module or package of theirs with this dotted name, or None."""
        for folder in folders_for(name, level, self.source.path, self.program.added_to_path):
            if found := self._load(folder.joinpath(*name.split("."))):
                return found
        return None

    def _load(self, path: Path) -> Any:
        for file in files_at(path):
            if file != self.source.path:
                try:
                    return (
                        self.program.modules.get(file) or Module(self.program, Source(file))
                    ).object
                except (ValueError, OSError):
                    return None
        return None

    def _sets(self, package: Any, names: Iterable[str]) -> bool:
        """Does a package's `__init__` put something else under the names of its modules?"""
        module = next(m for m in self.program.modules.values() if m.object is package)
        return module is not self and all(name in module.setters for name in names)

    def _import(
        self,
        name: str,
        _globals: Any = None,
        _locals: Any = None,
        fromlist: Any = (),
        level: int = 0,
    ) -> Any:
        package = name.partition(".")[0]
        if name == "pylab" and list(fromlist or ()) == ["*"]:
            name, package = "numpy", "numpy"
        if re.fullmatch(DECORATIVE, package) and not self._sibling(name, level):
            return ModuleType(name) if list(fromlist or ()) == ["*"] else Inert()
        inner = {n: self._sibling(f"{name}.{n}", level) for n in fromlist or () if n != "*"}
        found = self._sibling(name, level)
        if inner and all(inner.values()) and not (found and self._sets(found, inner)):
            return type(name, (), inner)
        if found:
            for part in [] if fromlist else reversed(name.split(".")[1:]):
                found = type(name, (), {part: found})
            return found
        if level:
            raise ModuleNotFoundError(name=name)
        with time_limit(0):
            return import_as_of_old(name, fromlist)
