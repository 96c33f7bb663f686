"""Holds the lowerings to PyTorch, on the sample inputs of its own OpInfo database.

As a script it tries every op, or those whose names match its argument, and prints the counts.
`--shard 0/2` takes every second one.
"""

import argparse
import collections
import re
import warnings

import numpy as np
import optruth
import torch
from optruth._kernels.arrays import arrays_in, results_in, to_numpy, with_arrays
from optruth._kernels.reference import Reference
from optruth._kernels.yardstick import Yardstick
from torch.testing._internal.common_methods_invocations import op_db

# A type, and whether the gradient is compared.
MODES = {
    "f32": (torch.float32, False),
    "bf16": (torch.bfloat16, False),
    "f16": (torch.float16, False),
    "s64": (torch.int64, False),
    "pred": (torch.bool, False),
    "gradient": (torch.float64, True),
}
# Their results are random, or are memory that nothing has set.
UNDEFINED = re.compile(
    r"empty|rand|dropout|bernoulli|normal|uniform|multinomial|^cauchy|^exponential|geometric"
    r"|rrelu|fractional|resize|jiterator|lowrank"
)
OPS = {op.full_name: op for op in op_db if not UNDEFINED.search(op.full_name)}


def with_gradients(function):
    def gradients(*args, **kwargs):
        wanted = [x for x in arrays_in((args, kwargs)) if x.requires_grad]
        results = [y for y in results_in(function(*args, **kwargs)) if y.requires_grad]
        # Unequal weights, so that a gradient in the wrong place shows.
        weights = [(torch.arange(y.numel()) % 7 - 2.5).reshape(y.shape).to(y) for y in results]
        return torch.autograd.grad(results, wanted, weights, allow_unused=True)

    return gradients


def copy_of(arguments):
    tensors = arrays_in(arguments)
    return with_arrays(
        arguments, [x.detach().clone().requires_grad_(x.requires_grad) for x in tensors]
    )


def samples_of(op, mode):
    """Each one's arguments, and PyTorch's results."""
    dtype, has_gradient = MODES[mode]
    if dtype not in op.supported_dtypes("cpu") or (has_gradient and not op.supports_autograd):
        return None, []
    function = with_gradients(op) if has_gradient else op
    samples = []
    for sample in op.sample_inputs("cpu", dtype, requires_grad=has_gradient):
        # Some samples share a tensor, which changes between them.
        arguments = copy_of(((sample.input, *sample.args), sample.kwargs))
        try:
            args, kwargs = copy_of(arguments)
            results = [to_numpy(y) for y in results_in(function(*args, **kwargs))]
            if results and [to_numpy(x) for x in arrays_in(arguments)]:
                samples.append((arguments, results))
        except (RuntimeError, TypeError, ValueError, IndexError):
            continue
    return function, samples


def outcomes_of(function, samples):
    """One export serves all the samples, unless something goes wrong with it."""
    arguments = copy_of([each for each, _ in samples])
    answers = [y for _, results in samples for y in results]
    inputs = [to_numpy(x) for x in arrays_in(arguments)]
    try:
        reference = Reference(
            lambda *all: [function(*args, **kwargs) for args, kwargs in all], arguments, "cpu", {}
        )
    except Exception as error:
        is_own = isinstance(error, optruth.Error)
        # An error of PyTorch's has no frame of a lowering.
        frame, is_fault = error.__traceback__, is_own and error.kind != "unsupported"
        while frame and not is_own:
            is_fault |= frame.tb_frame.f_code.co_name == "_lowered"
            frame = frame.tb_next
        kind = "differs" if is_fault else "refused" if is_own else "not exported"
        outcome = kind, f"{type(error).__name__}: {error}".splitlines()[0][:200]
    else:
        outcome = verdict(reference, inputs, answers)
    if outcome[0] == "agrees" or len(samples) == 1:
        return [(*outcome, each) for each, _ in samples]
    half = len(samples) // 2
    first = outcomes_of(function, samples[:half])
    # An op that cannot be had at all is not tried on each sample.
    if outcome[0] != "differs" and all(each[0] == outcome[0] for each in first):
        return first + [(*outcome, each) for each, _ in samples[half:]]
    return first + outcomes_of(function, samples[half:])


def verdict(reference, inputs, answers):
    types = reference.types[: len(reference.types) - len(reference.changed_inputs)]
    if types != [(y.dtype, y.shape) for y in answers]:
        return "differs", f"the results are {types}"
    with np.errstate(all="ignore"):
        exact = reference.exact(inputs)
        if exact.refusal:
            return "differs", exact.refusal
        answers = answers + reference.canonical(inputs)[len(answers) :]
        miss = Yardstick(reference, inputs, exact, seed=0).rule(answers).miss
    if miss is None:
        return "agrees", ""
    at = miss.wrong[0]
    found = answers[miss.result].flat[at], exact.values[miss.result].flat[at]
    return "differs", f"result {miss.result} at {at}: PyTorch has {found[0]}, not {found[1]}"


def compare(name, mode, most=None, seed=0):
    """The kind of outcome, its reason and the arguments, for each sample."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        function, samples = samples_of(OPS[name], mode)
        chosen = sorted(np.random.default_rng(seed).permutation(len(samples))[:most])
        samples = [samples[i] for i in chosen]
        # An op that has no lowering on a few samples is not tried on hundreds.
        few = outcomes_of(function, samples[:: len(samples) // 3]) if len(samples) > 20 else []
        if few and all(kind == "refused" for kind, _, _ in few):
            return [(*few[0][:2], each) for each, _ in samples]
        return outcomes_of(function, samples) if samples else []


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pattern", nargs="?", default="")
    parser.add_argument("--modes", default=",".join(MODES))
    parser.add_argument("--most", type=int, help="samples of each op in each mode")
    parser.add_argument("--shard", default="0/1")
    arguments = parser.parse_args()
    shard, shards = map(int, arguments.shard.split("/"))
    torch.set_num_threads(1)
    totals = collections.Counter()
    for name in [name for name in OPS if re.search(arguments.pattern, name)][shard::shards]:
        for mode in arguments.modes.split(","):
            outcomes = compare(name, mode, arguments.most)
            counts = collections.Counter(kind for kind, _, _ in outcomes)
            totals += counts
            print(name, mode, dict(counts), flush=True)
            for kind, (why, given) in {kind: rest for kind, *rest in outcomes}.items():
                if kind != "agrees":
                    shapes = with_arrays(given, [list(x.shape) for x in arrays_in(given)])
                    print(f"    {kind}: {why}; on {str(shapes)[:200]}", flush=True)
            if counts and not counts["agrees"] + counts["differs"] and mode == "f32":
                break
    print(dict(totals))


if __name__ == "__main__":
    main()
