"""Elementwise arithmetic, comparisons, logic and casts."""

import numpy as np

from forms import Refusal, cast, is_half, ufunc, widened

SAME_NAME = """
    abs add subtract multiply square negative positive sign copysign nextafter maximum minimum
    floor ceil trunc conj equal not_equal less less_equal greater greater_equal
    logical_and logical_or logical_xor logical_not
    bitwise_and bitwise_or bitwise_xor bitwise_invert bitwise_left_shift bitwise_right_shift
"""


def division(f):
    """NumPy gives 0 for an integer divisor of zero, where the reference refuses."""

    def run(a, b):
        if a.dtype.kind in "iu" and (np.broadcast_arrays(a, b)[1] == 0).any():
            raise Refusal("divide_by_zero")
        return f(a, b)

    return widened(run)


OPS = {name: ufunc(getattr(np, name)) for name in SAME_NAME.split()} | {
    "angle": lambda p, a: np.angle(a),
    "astype": lambda p, a: cast(a, p.to),
    "clip": lambda p, a, low, high: np.minimum(np.maximum(a, low), high),
    "divide": ufunc(np.divide),
    "floor_divide": division(np.floor_divide),
    "imag": lambda p, a: a.imag,
    "isclose": lambda p, a, b: np.isclose(*(x.astype(np.float32) if is_half(x.dtype) else x for x in (a, b)), rtol=0.25, atol=1.5),
    # Not with `out`: NumPy 2.5 leaves parts of a stepped one unwritten.
    "isfinite": lambda p, a: np.isfinite(a),
    "isinf": lambda p, a: np.isinf(a),
    "isnan": lambda p, a: np.isnan(a),
    "signbit": lambda p, a: np.signbit(a),
    "magnitude": lambda p, a: np.abs(a),
    "quo": division(lambda a, b: (a - np.fmod(a, b)) // b),
    "real": lambda p, a: a.real,
    "reciprocal": widened(np.reciprocal),
    "rem": division(np.fmod),
    "remainder": division(np.remainder),
    "round": widened(np.round),
    "where": lambda p, a, b, condition: np.where(condition, a, b),
}
