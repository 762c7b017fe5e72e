"""What a parameter or a global is probably for, by its name. Running the code settles it."""

import ast
import re
from functools import cache

from .outline import last_name, names_in

DATA = ("X", "y", "X_test", "y_test")
ROWS = {
    *("x", "xs", "data", "dat", "dataset", "datas", "features", "feature", "feats", "samples"),
    *(
        "examples",
        "points",
        "inputs",
        "rows",
        "df",
        "images",
        "imgs",
        "instances",
        "sample",
        "row",
        "point",
    ),
}
LABELS = {"y", "ys", "label", "labels", "lables", "target", "targets", "answers"}
TESTING = {"test", "testing", "te", "tst", "ts", "dev", "val", "valid", "validation", "new", "eval"}
NEUTRAL = {"train", "training", "tr", "arr", "array", "mat", "matrix", "list", "set", "class", "s"}
ABOUT_DATA = {"weight", "weights", "name", "names", "size", "file", "path", "min", "type", "types"}
COUNTS = {"n", "num", "no", "nb", "number", "max", "count", "nums", "of", "m", "len", "length"}
ROUNDS = r"(n|num|max)?(t|m|k|it|iter\w*|rounds?|estimators|epochs?|steps)"
LEARNERS = r"learner|estimator|classifier|clf|model|stump|tree|weak|base|wl|hypothesis"
POOLS = r"hs?|\w*(hypotheses|rules|pool)"
NAMES = (
    r"attr(ibute)?(s|s?(dict|list|map|values))|columns|header|schema|\w*names"
    r"|(x|feat\w*)col(umn)?s|predictors"
)
LOADS = r"load|read|parse|fetch|make_|(get|create|gen|prepare).*data"
CLASSES = {"negatives": r"negs?|negatives?|nonfaces?|non", "positives": r"poss?|positives?|faces"}
PREDICTS = r"predict|classif"
RATES = r"(learn\w*rate|lr|eta|shrink\w*|damping|stepsize|nu|rate|lrate)"


def words_of(name: str) -> list[str]:
    """
    >>> words_of("trainDataArr"), words_of("Xtest"), words_of("ytr")
    (['train', 'data', 'arr'], ['x', 'test'], ['y', 'tr'])
    """
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|\d", "_", name).lower()
    spaced = re.sub(r"(train(?:ing)?|test(?:ing)?)", r"_\1_", spaced)
    spaced = re.sub(r"^([xy])(?=(tr|te|ts|tst|val)$)", r"\1_", spaced)
    return re.findall(r"[^\W_]+", spaced)


def is_rate(name: str) -> bool:
    return bool(re.fullmatch(RATES, "".join(words_of(name))))


def data_role(name: str, strictly: bool = False) -> str | None:
    """X, y, X_test or y_test. Strictly, no word of the name may mean anything else.

    >>> data_role("testLabels"), data_role("y_pred", strictly=True), data_role("n_samples")
    ('y_test', None, None)
    """
    words = set(words_of(name))
    if words & COUNTS or words & ABOUT_DATA:
        return None
    if strictly and (words - ROWS - LABELS - TESTING - NEUTRAL or re.search(r"\d", name)):
        return None
    suffix = "_test" if words & TESTING else ""
    if words & LABELS:
        return "y" + suffix
    bare = words <= {"train", "training", "test", "validation", "set"}
    return "X" + suffix if words & ROWS or (words and bare) else None


@cache
def role_of(name: str) -> str | None:
    """A parameter's role: data, `rate`, `T`, `K`, `D` (the first weights), `learner`..."""
    words = words_of(name)
    joined, counts = "".join(words), bool(COUNTS.intersection(words))
    if is_rate(name):
        return "rate"
    if re.search("seed|randomstate", joined):
        return "seed"
    if re.search("misclassif", joined) and re.search(LEARNERS, joined):
        return "mistakes"
    if not counts and {"tol", "tolerance", "error", "err"}.intersection(words):
        return "target error"
    if re.match("verbos|show|debug|plot|print|visuali|display", joined):
        return "switch"
    if re.search("file|path|csv|fname", joined) or {"dir", "directory"}.intersection(words):
        return "output" if re.search("out|save|model|hypothesis|log|result", joined) else "file"
    if "depth" in joined:
        return "depth"
    if counts and re.search("class(es)?$|labels", joined):
        return "K"
    if counts and re.search("samples|rows|examples|points", joined):
        return "n"
    if counts and re.search("feat|dim|attr", joined):
        return "d"
    if (LABELS | {"output", "goal"}).intersection(words) and re.search(
        "attr|col|name|index|idx", joined
    ):
        return "column"
    if re.fullmatch(NAMES, joined):
        return "names"
    for side, pattern in CLASSES.items():
        if any(re.fullmatch(pattern, word) for word in words) and "weights" not in words:
            return f"number of {side}" if counts else side
    if role := data_role(name):
        return role
    if re.fullmatch(ROUNDS, joined) or (counts and re.search(f"{LEARNERS}|round|iter", joined)):
        return "T"
    if re.fullmatch(r"(init\w*|(sample|point|example)s?)?(d|w|weights?|dist\w*)", joined):
        return "D"
    if re.fullmatch(POOLS, joined):
        return "pool"
    return "learner" if re.search(LEARNERS, joined) else None


def fetches_data(node: ast.AST) -> bool:
    """Is it like `X, y = load(path)`, or `X_train, X_test, y_train, y_test = split(X, y)`?"""
    if not isinstance(node, ast.Assign) or not isinstance(node.value, ast.Call):
        return False
    names = names_in(node.targets[0]) - {"self"}
    roles = sorted(str(data_role(name, strictly=True)) for name in names)
    loads = re.search(LOADS, last_name(node.value.func).lower())
    pair = roles in (["X", "y"], ["X_test", "y_test"])
    return isinstance(node.targets[0], ast.Tuple) and (
        roles == sorted(DATA) or bool(loads and pair)
    )
