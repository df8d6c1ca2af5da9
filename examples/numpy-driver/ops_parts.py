"""Operations that give several arrays, of which a case asks for one."""

import numpy as np

from forms import Refusal


def several(parts):
    def run(p, *inputs):
        try:
            return parts(p, *inputs)[p.ints[-1]]
        except IndexError:
            raise Refusal("index") from None

    return run


OPS = {
    "move_axis": lambda p, a: np.moveaxis(a, p.axes[0], p.ints[0]),
    "unstack": several(lambda p, a: np.unstack(a, axis=p.axes[0])),
    "split": several(lambda p, a: np.split(a, p.ints[0], p.axes[0])),
    "split_at": several(lambda p, a: np.split(a, p.ints[:-1], p.axes[0])),
    "broadcast_arrays": several(lambda p, *arrays: np.broadcast_arrays(*arrays)),
    "meshgrid": several(lambda p, *arrays: np.meshgrid(*arrays, indexing=p.text)),
}
