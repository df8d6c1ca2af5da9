"""Reductions, and running totals."""

import numpy as np

from forms import Refusal, cast, widen, widened


def fitted(wide, dtype):
    """NumPy widens narrow integers. The reference keeps the type, and refuses a result that does not fit."""
    wide = np.asarray(wide)
    result = wide.astype(dtype)
    if dtype.kind in "iu" and (result != wide).any():
        raise Refusal("overflow")
    return result


def multipliable(a):
    """In float64, a product of narrow integers cannot wrap unseen."""
    return a.astype(np.float64) if a.dtype.kind in "iu" and a.itemsize < 8 else widen(a)


def over_axes(f, prepare=widen):
    return lambda p, a: fitted(f(prepare(a), axis=p.axes or None), a.dtype)


def along_axis(f, prepare=widen):
    return lambda p, a: fitted(f(prepare(a), axis=p.axes[0]), a.dtype)


def converting(run):
    return lambda p, a: run(p, cast(a, p.to))


def refusing_empty(run):
    def checked(p, a):
        if 0 in ([a.shape[axis] for axis in p.axes] or a.shape):
            raise Refusal("empty")
        return run(p, a)

    return checked


def exactly(a):
    return a.astype(np.float64)


def softmax(p, a):
    x, axes = exactly(a), p.axes or None
    powers = np.exp(x - x.max(axes, keepdims=True, initial=-np.inf))
    return cast(powers / powers.sum(axes, keepdims=True), a.dtype)


def vector_norm(p, a):
    order = {9: np.inf, -9: -np.inf}.get(p.ints[0], p.ints[0])
    run = over_axes(lambda x, axis: np.linalg.vector_norm(x, axis=axis, ord=order), exactly)
    return (refusing_empty(run) if order == -np.inf else run)(p, a)


TOTALS = {
    "sum": over_axes(np.sum),
    "prod": over_axes(np.prod, multipliable),
    "mean": over_axes(np.mean),
    "cumulative_sum": along_axis(np.cumsum),
    "cumulative_prod": along_axis(np.cumprod, multipliable),
}

OPS = (
    TOTALS
    | {name + "_as": converting(run) for name, run in TOTALS.items()}
    | {name: refusing_empty(over_axes(getattr(np, name))) for name in ("max", "min", "nanmax", "nanmin")}
    | {
        "all": lambda p, a: np.all(a != 0, axis=p.axes or None),
        "any": lambda p, a: np.any(a != 0, axis=p.axes or None),
        "argmax": refusing_empty(lambda p, a: np.argmax(widen(a), axis=p.axes[0])),
        "argmin": refusing_empty(lambda p, a: np.argmin(widen(a), axis=p.axes[0])),
        "count_nonzero": lambda p, a: np.asarray(np.count_nonzero(a != 0, axis=p.axes or None), np.int64),
        "diff": lambda p, a: np.diff(a, axis=p.axes[0]),
        "logsumexp": over_axes(lambda x, axis: np.log(np.exp(x).sum(axis)), exactly),
        "nanmean": over_axes(np.nanmean),
        "nansum": over_axes(np.nansum),
        "sample_std": over_axes(lambda x, axis: np.std(x, axis, ddof=1), exactly),
        "sample_var": over_axes(lambda x, axis: np.var(x, axis, ddof=1), exactly),
        "softmax": softmax,
        "std": over_axes(np.std, exactly),
        "var": over_axes(np.var, exactly),
        "trace": lambda p, a: fitted(np.trace(widen(a), 0, -2, -1), a.dtype),
        "vecdot": widened(np.vecdot),
        "vector_norm": vector_norm,
    }
)
