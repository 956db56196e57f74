"""What differs between the kinds of array. ../arguments.h makes the checks that they share.

Only NumPy is imported here. Whoever has an array of another framework has imported that already.
"""

import sys
from typing import TYPE_CHECKING, Any, TypeVar

from numpy.typing import NDArray

if TYPE_CHECKING:
    import cupy  # type: ignore[import-not-found, import-untyped, unused-ignore]
    import jax  # type: ignore[import-not-found, unused-ignore]
    import torch  # type: ignore[import-not-found, unused-ignore]

# A call's arrays, and its results, are all of one of these.
Array = TypeVar("Array", NDArray[Any], "torch.Tensor", "jax.Array", "cupy.ndarray")


class Framework:
    """The framework of one call, and the place where its first array is."""

    type_name = "ndarray"
    gpu: int | None = None  # None for the host
    stream = 0
    waits = False  # whether the call must wait for its kernel

    def __init__(self, module: Any, first: Any) -> None:
        self.module = module
        self.first = first

    def check(self, name: str, array: Any, is_written: bool) -> None:
        """Raises if the kernel must not use this array of the caller's."""
        if not isinstance(array, getattr(self.module, self.type_name)):
            wanted = f"{self.module.__name__}.{self.type_name}"
            raise TypeError(f"{name} must be a {wanted}, as the others are, not {_kind(array)}")

    def empty(self, shape: tuple[int, ...], dtype: str) -> Any:
        """A new array in that place."""
        return self.module.empty(shape, dtype)

    def export(self, array: Any) -> object:
        """The array as DLPack."""
        return array


class NumPy(Framework):
    def check(self, name: str, array: Any, is_written: bool) -> None:
        super().check(name, array, is_written)
        if hasattr(array, "mask"):
            raise TypeError(f"{name} has a mask, which a kernel cannot see. Use .filled()")
        if is_written and not array.flags.writeable:
            raise ValueError(f"{name} is read-only, and the kernel writes it")


class Torch(Framework):
    type_name = "Tensor"

    def __init__(self, module: Any, first: Any) -> None:
        super().__init__(module, first)
        if first.is_cuda:
            self.gpu = first.get_device()
            self.stream = module.cuda.current_stream(self.gpu).cuda_stream

    def check(self, name: str, array: Any, is_written: bool) -> None:
        super().check(name, array, is_written)
        if array.requires_grad:
            raise ValueError(f"{name} requires a gradient, which a kernel lacks. Use .detach()")
        if array.is_neg():
            raise ValueError(f"{name} is stored with the wrong sign. Use .resolve_neg()")
        if is_written:
            self.module.autograd.graph.increment_version(array)  # or backward() could trust it

    def empty(self, shape: tuple[int, ...], dtype: str) -> Any:
        return self.first.new_empty(shape, dtype=getattr(self.module, dtype))

    def export(self, array: Any) -> object:
        return self.module.to_dlpack(array)  # __dlpack__() is slower than the whole call


class CuPy(Framework):
    def __init__(self, module: Any, first: Any) -> None:
        super().__init__(module, first)
        self.gpu = first.device.id
        self.stream = module.cuda.get_current_stream(self.gpu).ptr

    def empty(self, shape: tuple[int, ...], dtype: str) -> Any:
        with self.first.device:
            return super().empty(shape, dtype)

    def export(self, array: Any) -> object:
        return array.__dlpack__(stream=-1)  # the stream is CuPy's own, so nothing need wait


class Jax(Framework):
    """JAX keeps its streams to itself, so a call waits for its inputs and then for its kernel."""

    type_name = "Array"
    waits = True

    def __init__(self, module: Any, first: Any) -> None:
        super().__init__(module, first)
        self.check("each array", first, is_written=False)
        if first.device.platform == "gpu":
            self.gpu = first.device.local_hardware_id

    def check(self, name: str, array: Any, is_written: bool) -> None:
        super().check(name, array, is_written)
        if isinstance(array, self.module.core.Tracer):
            raise TypeError("JAX cannot trace a kernel. Call it outside jit, grad and vmap")
        if is_written:
            raise ValueError(f"{name} is a JAX array, which is immutable, and the kernel writes it")
        if len(array.devices()) > 1:
            raise ValueError(f"{name} must be on one device. Use jax.device_put()")

    def empty(self, shape: tuple[int, ...], dtype: str) -> Any:
        if self.module.dtypes.canonicalize_dtype(dtype) != dtype:
            raise TypeError(f"the result holds {dtype}, so JAX needs jax_enable_x64 turned on")
        with self.module.ensure_compile_time_eval():  # gives a real array, even within jit
            return self.module.numpy.zeros(shape, dtype, device=self.first.device)

    def export(self, array: Any) -> object:
        return array.block_until_ready().__dlpack__()


_FRAMEWORKS = {"torch": Torch, "numpy": NumPy, "cupy": CuPy, "jax": Jax}


def framework_of(name: str, array: object) -> Framework:
    for module_name, framework in _FRAMEWORKS.items():
        module = sys.modules.get(module_name)
        if module and isinstance(array, getattr(module, framework.type_name)):
            return framework(module, array)
    raise TypeError(f"{name} must be a NumPy, PyTorch, CuPy or JAX array, not {_kind(array)}")


def _kind(value: object) -> str:
    return f"{type(value).__module__}.{type(value).__name__}".removeprefix("builtins.")
