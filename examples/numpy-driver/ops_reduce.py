"""Reductions."""

import numpy as np

from forms import Refusal, cast, widen


def reduce(f, p, a):
    """NumPy widens narrow integers. The reference keeps the type, and refuses a result that does not fit."""
    wide = np.asarray(f(widen(a), axis=p.axes or None))
    result = wide.astype(a.dtype)
    if a.dtype.kind in "iu" and (result != wide).any():
        raise Refusal("overflow")
    return result


OPS = {
    "sum": lambda p, a: reduce(np.sum, p, a),
    "sum_as": lambda p, a: reduce(np.sum, p, cast(a, p.to)),
}
