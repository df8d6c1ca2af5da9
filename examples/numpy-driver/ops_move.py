"""Views and copies."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view


def along(a, axis, spec):
    return a[(slice(None),) * axis + (spec, ...)]


def subscript(a, text):
    def parse(spec):
        if spec in ("None", "..."):
            return None if spec == "None" else ...
        return slice(*(int(n) if n else None for n in spec.split(":"))) if ":" in spec else int(spec)

    return np.asarray(a[tuple(parse(spec.strip()) for spec in text.split(","))])


VIEWS = {
    "permute": lambda a, *axes: a.transpose(axes),
    "slice": lambda a, axis, start, stop, step: along(along(a, axis, slice(start, stop)), axis, slice(None, None, step)),
    "flip": np.flip,
    "index": along,
    "broadcast_to": lambda a, *shape: np.broadcast_to(a, shape),
    "reshape": lambda a, *shape: a.reshape(shape),
    "squeeze": np.squeeze,
    "unsqueeze": np.expand_dims,
    "diagonal": np.diagonal,
    "windows": lambda a, axis, size: sliding_window_view(a, size, axis),
}


def view(p, a):
    for step in p.steps:
        a = subscript(a, step["subscript"]) if step["view"] == "subscript" else VIEWS[step["view"]](a, *step["args"])
    return a


OPS = {
    # NumPy 2.5 misses some overlaps of one axis: after a = np.arange(6); a[::2] = a[:3], a[4] is 1.
    "copy": lambda p, dst, src: np.copyto(dst, src.copy() if dst.squeeze().ndim == 1 else src),
    "elements": lambda p, a: a,
    "fill": lambda p, dst, scalar: dst.fill(scalar[()]),
    "view": view,
    "zip": lambda p, *arrays: np.stack(np.broadcast_arrays(*arrays), axis=-1),
}
