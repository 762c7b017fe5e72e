"""One short, correct program, of which the tests make small variations."""

BASE = """\
from math import exp, log

def best(X, y, w):
    rules = [(j, x[j] + 0.01, s) for x in X[::2] for j in range(len(x)) for s in (1, -1)]
    return min(rules, key=lambda r: sum(v for v, x, t in zip(w, X, y) if say(r, x) != t))

def say(rule, x):
    return rule[2] if x[rule[0]] > rule[1] else -rule[2]

def train(X, y, T):
    w = [1 / len(y)] * len(y)
    model = []
    for t in range(T):
        rule = best(X, y, w)
        h = [say(rule, x) for x in X]
        e = sum(v for v, p, q in zip(w, h, y) if p != q)
        a = 0.5 * log((1 - e) / e)
        w = [v * exp(-a * p * q) for v, p, q in zip(w, h, y)]
        w = [v / sum(w) for v in w]
        model.append((a, rule))
    return model

def predict(model, x):
    return 1 if sum(a * say(rule, x) for a, rule in model) > 0 else -1
"""
