"""An ndcheck driver for NumPy 2, with ml_dtypes for bfloat16.

    ndcheck -all -- python3 driver.py

It shows the protocol from Python, and it proves the reference against an
outside authority: every operation of the reference is a line in one of the
ops_*.py files beside this one.
"""

import importlib
import json
import sys
import traceback
import warnings
from pathlib import Path
from types import SimpleNamespace

import ml_dtypes  # noqa: F401 (it gives NumPy the name "bfloat16")
import numpy as np

from forms import Op, Refusal


def load_ops():
    ops = {}
    for path in sorted(Path(__file__).parent.glob("ops_*.py")):
        ops |= importlib.import_module(path.stem).OPS
    return {name: op if isinstance(op, Op) else Op(op) for name, op in ops.items()}


def hello(ops):
    entries = []
    for name, op in ops.items():
        entries.append({"name": name, **op.support})
        if op.into:
            entries.append({"name": name, "into": True, **op.support})
    return {"protocol": 1, "ops": entries}


def little_endian(array):
    return array.byteswap() if sys.byteorder == "big" else array


def view(buffers, operand):
    buffer = buffers[operand["buffer"]]
    strides = [stride * buffer.itemsize for stride in operand["strides"]]
    return np.ndarray(operand["shape"], buffer.dtype, buffer, operand["offset"] * buffer.itemsize, strides)


def answer(op, case):
    buffers = [little_endian(np.frombuffer(bytearray.fromhex(b["data"]), b["type"])) for b in case["buffers"]]
    inputs = [view(buffers, operand) for operand in case["inputs"]]
    params = SimpleNamespace(
        to=np.dtype(case["to"]) if "to" in case else None,
        axes=tuple(case.get("axes", ())),
        ints=case.get("ints", []),
        text=case.get("text", ""),
        steps=case.get("steps", []),
        out=view(buffers, case["out"]) if "out" in case else None,
    )
    result = np.asarray(op.run(params, *inputs))
    if "out" in case:
        return {"buffers": [little_endian(b).tobytes().hex() for b in buffers]}
    return {"result": {"type": result.dtype.name, "shape": result.shape, "data": little_endian(result).tobytes().hex()}}


def main():
    warnings.simplefilter("ignore")
    ops = load_ops()
    print(json.dumps(hello(ops)), flush=True)
    for line in sys.stdin:
        case = json.loads(line)
        try:
            reply = answer(ops[case["op"]], case)
        except Refusal as refusal:
            reply = {"error": str(refusal)}
        except Exception:
            reply = {"fail": traceback.format_exc()}
        print(json.dumps({"id": case["id"], **reply}), flush=True)


if __name__ == "__main__":
    main()
