"""All that a parameter or a global might be given, once the likeliest values have failed."""

import ast

from .outline import Definition, Function, Loop
from .planning import FEATURE_NAMES, LABEL_NAME, POSITIONS, ROW_NUMBERS
from .program import Program
from .roles import role_of
from .settings import JOINED

NUMBERS = ("T", "n", "d", "1", "K", "0")
NAMES = (FEATURE_NAMES, POSITIONS, "our_levels", "our_named_levels", "our_names")
NAMES_ELSE = (f"set({FEATURE_NAMES})", "set(range(d))", "list(range(d + 1))", "frame.columns[:-1]")
LABELS = ("y", LABEL_NAME, "d", "-1", "our_classes")
EMPTY = ("None", "{}", "[]")
LEARNERS = ("our_stump()", "our_stump", "our_stumps", "our_learners")
MOST_CALLABLES = 30
# How a class of theirs may hold our rows, by the number of values that its constructor needs.
HOLDERS = {
    1: ("[{}(row) for row in table]", "{}(table)", "{}(frame)"),
    2: ("[{}(*row) for row in pairs]", "{}(X, y)"),
    3: ("[{}(*row) for row in table]", "[{}(*row) for row in our_labels_first]"),
}


class Supply:
    """Our values, and those that can be made with their own functions and classes."""

    def __init__(self, program: Program, loop: Loop) -> None:
        theirs = {
            name if name in program.main.setters else f"theirs({name!r})": last
            for module in program.modules.values()
            for name, (*_, last) in module.setters.items()
            if isinstance(last, Definition) and last not in loop.within
        }
        classes = {name: d for name, d in theirs.items() if isinstance(d, ast.ClassDef)}
        functions = [name for name, d in theirs.items() if isinstance(d, Function) and d.args.args]
        callables = [*classes, *(f"{name}()" for name in classes), *functions]
        callables.sort(key=lambda name: role_of(name) != "learner")
        self.learners = [*callables[:MOST_CALLABLES], *LEARNERS]
        held = (
            holder.format(name)
            for name, definition in classes.items()
            if role_of(name) != "learner"
            for holder in HOLDERS.get(values_needed(definition), ())
        )
        has_pandas = "pandas" in program.packages
        self.rows = [rows for rows in ("X", *JOINED, *held) if has_pandas or "frame" not in rows]

    def values_for(self, name: str, given: dict[str, str]) -> list[str]:
        """The likeliest first. `given` has the training rows and labels, under "X" and "y"."""
        match role := role_of(name):
            case "X":
                return [*self.rows, "y", *NAMES, *NAMES_ELSE, ROW_NUMBERS]
            case "y" | "column":
                return [*LABELS, "X"]
            case "X_test" | "y_test":
                return [given.get(role[0], role[0]), role, "None"]
            case "names":
                return [*NAMES, *NAMES_ELSE, *self.rows[:3], "None"]
            case "learner" | "pool":
                return [*self.learners, "T", *EMPTY]
            case "depth":
                return ["1", "2", "3"]
            case "T" | "n" | "d" | "K":
                return [role, *NUMBERS]
            case "seed" | "switch":
                return ["0", "1", "None"]
            case "D":
                return ["D", "list(D)", "D.reshape(-1, 1)", "None"]
            case None:
                data = [given.get("X", "X"), "y", LABEL_NAME, "D", *NAMES]
                return [*NUMBERS, *EMPTY, "'output'", *data, *self.learners, *self.rows]
        return []


def values_needed(definition: ast.ClassDef) -> int:
    """By its constructor or, as for a dataclass, its fields."""
    for member in definition.body:
        if isinstance(member, Function) and member.name == "__init__":
            count = len(member.args.args) - 1
            return count - len(member.args.defaults) or count
    return sum(isinstance(member, ast.AnnAssign) for member in definition.body)
