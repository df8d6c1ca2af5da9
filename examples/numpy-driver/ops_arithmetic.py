"""Elementwise arithmetic and casts."""

import numpy as np

from forms import cast, ufunc

OPS = {
    "abs": ufunc(np.abs),
    "add": ufunc(np.add),
    "astype": lambda p, a: cast(a, p.to),
    "less": ufunc(np.less),
    "multiply": ufunc(np.multiply),
    "subtract": ufunc(np.subtract),
}
