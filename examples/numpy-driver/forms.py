"""What the lines of the ops_*.py files are made of.

Each file has a dict OPS from the reference's name to an Op, or just to its
function. A function takes the case's parameters (to, axes, ints, text, steps,
out) and then its inputs.
"""

import numpy as np


class Refusal(Exception):
    """An error that the reference calls for, by its name in the protocol."""


class Op:
    """A function, whether it honours `out`, and any limits for the hello."""

    def __init__(self, run, into=False, **support):
        self.run, self.into, self.support = run, into, support


def ufunc(f, **support):
    return Op(lambda p, *inputs: f(*inputs, out=p.out), into=True, **support)


def is_half(dtype):
    return dtype.name in ("float16", "bfloat16")


def widen(a):
    """Half floats compute in float32, and round once at the end."""
    return a.astype(np.float32) if is_half(a.dtype) else a


def widened(f):
    """An operation whose result has the type of its inputs."""
    return lambda p, *inputs: np.asarray(f(*map(widen, inputs))).astype(inputs[0].dtype)


def cast(a, to):
    """astype, with the cases that NumPy leaves to the platform made definite."""
    if a.dtype.kind == "c" and to.kind not in "cb":
        raise Refusal("dtype")
    a = widen(a)
    if a.dtype.kind == "f" and to.kind in "iu":
        a, limits = a.astype(np.float64), np.iinfo(to)
        low, high = a <= limits.min, a >= limits.max
        inside = np.where(low | high | np.isnan(a), 0, a).astype(to)
        return np.where(low, to.type(limits.min), np.where(high, to.type(limits.max), inside))
    if to.name == "bfloat16":
        return to_odd_float32(a).astype(to)
    return a.astype(to)


def to_odd_float32(a):
    """ml_dtypes goes through float32. Rounding to odd first makes that harmless."""
    near = a.astype(np.float32)
    exact, back = a.astype(object), near.astype(object)  # Python compares any two numbers exactly
    even = near.view(np.uint32) % 2 == 0
    towards = np.where(exact > back, np.inf, -np.inf).astype(np.float32)
    return np.where(even & (exact != back), np.nextafter(near, towards), near)
