"""Indexing, joining and repeating."""

import numpy as np

from forms import Refusal, widen


def checked(indices, length):
    """NumPy lets an index out of range pass when the result is empty."""
    if ((indices < -length) | (indices >= length)).any():
        raise Refusal("index")
    return indices.copy()


def on_axis(p, a, indices):
    axis = p.axes[0]
    return (slice(None),) * axis + (checked(indices, a.shape[axis]), ...)


def on_axes(a, indices):
    return (*(checked(i, n) for i, n in zip(indices, a.shape)), ...)


def assign(a, key, values):
    """Which of repeated indices wins is up to NumPy, so this writes one at a time."""
    numbers, result = key(np.arange(a.size).reshape(a.shape)), a.flatten()
    for nth, value in zip(numbers.flat, np.broadcast_to(values, numbers.shape).flat):
        result[nth] = value
    a[...] = result.reshape(a.shape)


def take_along_axis(p, a, indices):
    return np.take_along_axis(a, checked(indices, a.shape[p.axes[0]]), p.axes[0])


def scatter_add(p, a, indices, values):
    sums = widen(a).copy()
    key = on_axis(p, a, indices)
    # NumPy 2.5's add.at reads past values that it has to broadcast over two axes of indices.
    np.add.at(sums, key, np.broadcast_to(widen(values), sums[key].shape).copy())
    a[...] = sums


def set_mask(p, a, mask, values):
    a[mask.copy()] = np.broadcast_to(values, a[mask].shape).copy()


def pad(p, a):
    try:
        return np.pad(a, np.reshape(p.ints, (-1, 2)), p.text)
    except ValueError:
        raise Refusal("empty") from None


OPS = {
    "take": lambda p, a, indices: a[on_axis(p, a, indices)],
    "put": lambda p, a, indices, values: assign(a, lambda b: b[on_axis(p, a, indices)], values),
    "scatter_add": scatter_add,
    "take_along_axis": take_along_axis,
    "put_along_axis": lambda p, a, indices, values: assign(a, lambda b: take_along_axis(p, b, indices), values),
    "gather": lambda p, a, *indices: a[on_axes(a, indices)],
    "scatter": lambda p, a, *rest: assign(a, lambda b: b[on_axes(a, rest[:-1])], rest[-1]),
    "mask": lambda p, a, mask: a[mask],
    "set_mask": set_mask,
    "nonzero": lambda p, a: np.stack(np.nonzero(widen(a))),
    "concat": lambda p, *arrays: np.concatenate(arrays, p.axes[0]),
    "stack": lambda p, *arrays: np.stack(arrays, p.axes[0]),
    "tile": lambda p, a: np.tile(a, p.ints),
    "repeat": lambda p, a: np.repeat(a, p.ints[0], p.axes[0]),
    "repeat_each": lambda p, a, counts: np.repeat(a, counts, p.axes[0]),
    "roll": lambda p, a: np.roll(a, p.ints[0], p.axes[0]),
    "pad": pad,
    "pad_constant": lambda p, a, v: np.pad(a, np.reshape(p.ints, (-1, 2)), constant_values=v),
    "tril": lambda p, a: np.tril(a, p.ints[0]),
    "triu": lambda p, a: np.triu(a, p.ints[0]),
}
