"""Matrix products."""

import numpy as np

from forms import cast, widen, widened


def matmul(a, b):
    return np.matmul(widen(a), widen(b)).astype(a.dtype)


OPS = {
    "matmul": lambda p, a, b: matmul(a, b),
    "matmul_as": lambda p, a, b: matmul(cast(a, p.to), cast(b, p.to)),
    "outer": widened(np.multiply.outer),
    "tensordot": lambda p, a, b: np.tensordot(widen(a), widen(b), (p.axes, p.ints)).astype(a.dtype),
    "einsum": lambda p, *arrays: np.asarray(np.einsum(p.text, *map(widen, arrays))).astype(arrays[0].dtype),
}
