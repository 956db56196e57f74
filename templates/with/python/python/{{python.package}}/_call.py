"""What every kernel's function is made of: finding its sizes, and running it."""

import functools
import sys
from typing import Any, Literal

import numpy

from ._frameworks import framework_of, kind_of
from ._native import find_gpu, kernels

_run_untraced: Any = None


@functools.cache
def device() -> Literal["gpu", "cpu"]:
    """Where arrays on the host are computed. The CPU is only for when there is no GPU to use."""
    return "gpu" if find_gpu()[0] else "cpu"


def device_info() -> str:
    """The GPU's name, or the reason why there is none."""
    return find_gpu()[1]


class Given:
    """An array from the caller, and the shape that it must have."""

    is_result = False
    in_place = False

    def __init__(self, array: Any, *shape: int) -> None:
        self.array = array
        self.shape = shape


class Result(Given):
    """An array that is returned: the caller's, or for None a new one, which is not cleared.

    With in_place it may be one of the inputs, which suits a kernel only if each element of the
    result needs no others.
    """

    is_result = True

    def __init__(self, array: Any, *shape: int, in_place: bool = False) -> None:
        self.array = array
        self.shape = shape
        self.in_place = in_place


def shape(name: str, array: Any, dimensions: int) -> tuple[int, ...]:
    """The shape of an array that must have so many dimensions."""
    found: tuple[int, ...] | None = getattr(array, "shape", None)
    if found is not None and len(found) == dimensions:
        return found
    framework_of(name, array)  # raises for what is no array
    raise ValueError(f"{name} must be {dimensions}-D, but has the shape {tuple(array.shape)}")


def size(name: str, value: Any) -> int:
    """A size from the caller, as an int. NumPy's own integers would wrap round in a product."""
    if not isinstance(value, (int, numpy.integer)):
        raise TypeError(f"{name} must be an integer, not {kind_of(value)}")
    if value < 0:
        raise ValueError(f"{name} must not be negative")
    return int(value)


def solve(length: int, times: int = 1, power: int = 1, plus: int = 0) -> int:
    """The n for which times * n**power + plus is length. If there is none, run() refuses."""
    if times == 0 or length < plus:
        return 0
    return round(float((length - plus) // times) ** (1 / power))


def outputs(out: Any, count: int) -> tuple[Any, ...]:
    """The parts of out=, for a kernel with several results."""
    if out is None:
        return (None,) * count
    if not isinstance(out, tuple) or len(out) != count:
        raise TypeError(f"out must be a tuple of {count}, with an array or None for each result")
    return out


def run(kernel_name: str, /, **arguments: Any) -> Any:
    """Runs a kernel on arguments that are in the order of its C function. Returns its results."""
    global _run_untraced
    if "torch._dynamo" not in sys.modules:
        return _run(kernel_name, arguments)
    if not _run_untraced:  # torch.compile is loaded, and must not try to follow the call
        _run_untraced = sys.modules["torch"].compiler.disable(_run)
    return _run_untraced(kernel_name, arguments)


def _run(kernel_name: str, arguments: dict[str, Any]) -> Any:
    kernel = kernels.get(kernel_name)
    if kernel is None or len(kernel["parameters"]) != len(arguments):
        raise _out_of_step(kernel_name)
    first_name, first = _first_array(arguments)
    framework = framework_of(first_name, first)
    place = framework.gpu_and_stream(first)
    results, overwritten = [], []
    for (name, argument), parameter in zip(arguments.items(), kernel["parameters"]):
        is_array, dtype, is_written = parameter
        if is_array != isinstance(argument, Given):
            raise _out_of_step(kernel_name)
        if not is_array:
            arguments[name] = _number(name, argument)
            continue
        array = argument.array
        if isinstance(array, framework.array_type):
            framework.check(name, array, is_written)
            if is_written:
                overwritten.append(array)
        elif array is None and argument.is_result:
            array = framework.empty(first, argument.shape, dtype)
        else:
            wanted = f"{framework.module.__name__}.{framework.type_name}"
            raise TypeError(f"{name} must be a {wanted}, as the others are, not {kind_of(array)}")
        if argument.is_result:
            results.append(array)
        arguments[name] = (framework.export(array), argument.shape, argument.in_place)

    if place:
        kernel["device"](arguments, place[0], place[1], framework.waits)
    elif device() == "gpu":
        kernel["host"](arguments)
    else:
        kernel["cpu"](arguments)
    for array in overwritten:
        framework.note_write(array)
    return results[0] if len(results) == 1 else tuple(results)


def _out_of_step(kernel_name: str) -> Exception:
    return RuntimeError(
        f"the compiled module has no {kernel_name} with the parameters that its Python function "
        "passes. Run pip install again; if you changed them in C, change that function first"
    )


def _first_array(arguments: dict[str, Any]) -> tuple[str, Any]:
    for name, argument in arguments.items():
        if isinstance(argument, Given) and argument.array is not None:
            return name, argument.array
    return "", numpy.empty(0)


def _number(name: str, value: object) -> float:
    """A tensor would convert too, but would wait for its GPU and lose its gradient."""
    if isinstance(value, (int, float)):
        return value
    if isinstance(value, (numpy.integer, numpy.floating, numpy.bool_)):
        return value.item()
    raise TypeError(f"{name} must be a number, not {kind_of(value)}")
