"""Matrix products."""

import numpy as np

from forms import cast, widen


def matmul(a, b):
    return np.matmul(widen(a), widen(b)).astype(a.dtype)


OPS = {
    "matmul": lambda p, a, b: matmul(a, b),
    "matmul_as": lambda p, a, b: matmul(cast(a, p.to), cast(b, p.to)),
    "einsum": lambda p, *arrays: np.asarray(np.einsum(p.text, *map(widen, arrays))).astype(arrays[0].dtype),
}
