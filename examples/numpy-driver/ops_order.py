"""Sorting, searching and counting."""

import numpy as np

from forms import Op, Refusal, widen


def top_k(p, a):
    """A stable sort of the reversed lanes, read backward, keeps equals in order."""
    axis = p.axes[0]
    n = a.shape[axis]
    order = n - 1 - np.flip(np.argsort(np.flip(widen(a), axis), axis, kind="stable"), axis)
    return np.take(order, range(min(p.ints[0], n)), axis)


def statistic(f, p, a, *args):
    axes = p.axes or None
    if a.size == 0:
        return np.full(a.sum(axes).shape, np.nan, a.dtype)
    return f(a.astype(np.float64), *args, axes).astype(a.dtype)


def bincount(p, a):
    if (a < 0).any():
        raise Refusal("index")
    return np.bincount(a.ravel().astype(np.int64), minlength=p.ints[0])


OPS = {
    "sort": lambda p, a: np.sort(widen(a), p.axes[0]).astype(a.dtype),
    "argsort": lambda p, a: np.argsort(widen(a), p.axes[0], kind="stable"),
    "top_k": top_k,
    # NumPy interpolates by a difference, which makes NaN of an infinity.
    "quantile": Op(lambda p, a: statistic(np.quantile, p, a, p.ints[0] / 8), without=["inf"]),
    "median": lambda p, a: statistic(np.median, p, a),
    "searchsorted": lambda p, a, values: np.searchsorted(np.sort(widen(a), None), widen(values), p.text),
    "isin": lambda p, a, members: np.isin(widen(a), widen(members)),
    "unique_values": lambda p, a: np.unique(widen(a)).astype(a.dtype),
    "unique_inverse": lambda p, a: np.unique(widen(a), return_inverse=True)[1].reshape(a.shape),
    "unique_indices": lambda p, a: np.unique(widen(a), return_index=True)[1],
    "unique_counts": lambda p, a: np.unique(widen(a), return_counts=True)[1],
    "bincount": bincount,
    "histogram": lambda p, a: np.histogram(a.astype(np.float64), np.sort(p.ints) / 2)[0],
}
