"""Exponentials, logarithms, powers and angles."""

import math

import numpy as np

from forms import Refusal, widened

SAME_NAME = """
    sqrt exp exp2 expm1 log log2 log10 log1p sin cos tan asin acos atan sinh cosh tanh
    asinh acosh atanh atan2 hypot logaddexp
"""


def power(a, b):
    if a.dtype.kind == "i" and (np.broadcast_arrays(a, b)[1] < 0).any():
        raise Refusal("dtype")
    # With one value for the power NumPy takes short cuts that differ at -0 and -inf.
    a, b = np.broadcast_arrays(a, b)
    return np.power(np.append(a, a.dtype.type(1)), np.append(b, b.dtype.type(1)))[:-1].reshape(a.shape)


OPS = {name: widened(getattr(np, name)) for name in SAME_NAME.split()} | {
    "erf": widened(np.vectorize(math.erf, otypes=[float])),
    "pow": widened(power),
    "sigmoid": widened(lambda a: np.exp(np.minimum(a, 0)) / (1 + np.exp(-np.abs(a)))),
}
