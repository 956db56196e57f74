"""Times myproj.vector_add beside each framework's own add. scripts/benchmark runs it."""

import importlib
import os
import statistics
import time
from collections.abc import Callable

os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")

import cupy
import jax
import myproj
import torch

ROUNDS = 21
Call = Callable[[], object]


def microseconds(call: Call, repeats: int) -> float:
    """For one call of many in a row, with the wait for the last."""
    call()
    torch.cuda.synchronize()
    start = time.perf_counter()
    for _ in range(repeats):
        call()
    torch.cuda.synchronize()
    return (time.perf_counter() - start) / repeats * 1e6


def compare(title: str, ours: Call, theirs: Call, repeats: int) -> None:
    """The two take turns, so that a change in clock speed reaches both alike."""
    rounds = [(microseconds(ours, repeats), microseconds(theirs, repeats)) for _ in range(ROUNDS)]
    our_time, their_time = (statistics.median(times) for times in zip(*rounds, strict=True))
    print(f"{title:32} {our_time:10.2f} {their_time:10.2f} {our_time / their_time:7.3f}x")


def compare_all(n: int, repeats: int) -> None:
    a, b, out = (torch.rand(n, device="cuda") for _ in range(3))
    assert torch.equal(myproj.vector_add(a, b), a + b)
    add = myproj.vector_add
    compare(f"torch, {n}", lambda: add(a, b), lambda: torch.add(a, b), repeats)
    compare(
        f"torch, {n}, out=", lambda: add(a, b, out=out), lambda: torch.add(a, b, out=out), repeats
    )
    c, d = cupy.asarray(a), cupy.asarray(b)
    compare(f"cupy, {n}", lambda: add(c, d), lambda: cupy.add(c, d), repeats)
    e, f = jax.numpy.from_dlpack(a), jax.numpy.from_dlpack(b)
    compare(f"jax, {n}", lambda: add(e, f), lambda: (e + f).block_until_ready(), repeats // 10)


print(
    f"{myproj.device_info()}; torch {torch.__version__}, cupy {cupy.__version__}, jax {jax.__version__}"
)
print(f"{f'microseconds, median of {ROUNDS}':32} {'vector_add':>10} {'theirs':>10}")
compare_all(1024, 2000)
compare_all(100_000_000, 50)
print("Once torch.compile is loaded:")
importlib.import_module("torch._dynamo")
compare_all(1024, 2000)
