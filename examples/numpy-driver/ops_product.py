"""Matrix products."""

import numpy as np

from forms import widen

OPS = {
    "matmul": lambda p, a, b: np.matmul(widen(a), widen(b)).astype(a.dtype),
}
