"""Times one case after another in NumPy, PyTorch and numexpr, for the Go command beside it.

Each line of input is a case, and each line of output the seconds of each peer.
"""

import json
import math
import re
import statistics
import sys
import time
import timeit
import warnings

import numexpr
import numpy as np
import safetensors.numpy
import torch

warnings.simplefilter("ignore")

WARM_UP, BATCH, BATCHES = 0.06, 0.004, 7  # as in timing.go


def measure(statement, names):
    timer, count = timeit.Timer(statement, globals=names), 1
    warm = time.monotonic() + WARM_UP
    while (took := timer.timeit(count)) < BATCH or time.monotonic() < warm:
        count *= 2 if took < BATCH else 1
    return statistics.median(timer.repeat(BATCHES if took < 0.1 else 3, count)) / count


def view(spec):
    base = np.load(spec["File"]).transpose(spec["Axes"] or [])
    return base[(*(slice(None, None, step) for step in spec["Steps"] or []), ...)]


def for_torch(statement, arrays):
    """PyTorch has no negative strides, so its statement starts by flipping."""
    names = {}
    for name, a in arrays.items():
        backward = [axis for axis, stride in enumerate(a.strides) if stride < 0]
        if backward:
            statement = re.sub(rf"\b{name}\b", f"{name}.flip({backward})", statement)
        names[name] = torch.from_numpy(np.flip(a, backward) if backward else a)
    return statement, names


def for_numexpr(formula, arrays):
    """It is compiled once, as ours is."""
    used = sorted(set(re.findall(r"\b[abcd]\b", formula)))
    compiled = numexpr.NumExpr(formula, [(name, numexpr.necompiler.getType(arrays[name])) for name in used])
    return f"compiled({', '.join(used)}, out=out, casting='same_kind', ex_uses_vml=False)", arrays | {"compiled": compiled}


def disagreement(expression, names, ours):
    *before, last = expression.split("; ")
    names = dict(names)
    exec("; ".join(before), names)
    theirs = np.asarray(eval(last, names))
    if theirs.shape != ours.shape:
        return f"shape {ours.shape}, but NumPy gives {theirs.shape}"
    if ours.dtype.kind not in "fc":
        return "" if np.array_equal(ours, theirs) else "values differ from NumPy's"
    # NumPy's own float32 sums down long columns are this far off.
    tolerance = 1e-9 if ours.dtype == np.float64 else 2e-2
    error = np.abs(ours.astype(np.result_type(ours, np.float64)) - theirs).max(initial=0)
    return "" if error <= tolerance * max(np.abs(theirs).max(initial=0), 1e-3) else f"values differ from NumPy's by {error}"


def run(case):
    arrays = {name: view(spec) for name, spec in zip("abcd", case["Inputs"] or [])}
    ours = np.load(case["Result"])
    modules = {"np": np, "torch": torch, "rng": np.random.default_rng(1), "math": math, "safetensors": safetensors.numpy, "path": case["Result"] + ".peer.npy"}
    reply = {"Wrong": case["Check"] and disagreement(case["Check"], modules | arrays, ours), "Seconds": {}}
    arrays["out"] = ours.copy()
    for peer, statement in case["Statements"].items():
        names = arrays
        if peer == "PyTorch":
            statement, names = for_torch(statement, arrays)
            names["spare"] = torch.empty(ours.shape, dtype=torch.int64)
        if peer == "numexpr":
            statement, names = for_numexpr(statement, arrays)
        if peer == "numexpr" or re.search("@|matmul|dot|einsum", statement):
            time.sleep(0.3)  # for the other's threads to stop spinning
        try:
            reply["Seconds"][peer] = measure(statement, modules | names)
        except (NotImplementedError, RuntimeError):  # it lacks the operation for this type
            pass
    return reply


print(json.dumps(f"NumPy {np.__version__}, PyTorch {torch.__version__}, numexpr {numexpr.__version__}"), flush=True)
for line in sys.stdin:
    print(json.dumps(run(json.loads(line))), flush=True)
