"""What differs between the kinds of array. ../arguments.h makes the checks that they share.

None is imported here: whoever has a framework's array has imported that framework already.
"""

import functools
import sys
from typing import Any, TypeVar

Array = TypeVar("Array")  # a call's arrays, and its results, are all of one framework


class Framework:
    """The framework of one call, which runs where its first array is."""

    type_name = "ndarray"
    waits = False  # whether the call must wait for its kernel

    def __init__(self, module: Any, array_type: type, first: Any) -> None:
        self.module = module
        self.array_type = array_type
        self.first = first

    def gpu_and_stream(self) -> tuple[int, int] | None:
        """None for the host."""
        return None

    def check(self, name: str, array: Any, is_written: bool) -> None:
        """Raises if the kernel must not use this array of the caller's."""

    def empty(self, shape: tuple[int, ...], dtype: str) -> Any:
        """A new array, beside the first."""
        return self.module.empty(shape, dtype)

    def export(self, array: Any) -> object:
        """The array as DLPack."""
        return array

    def note_write(self, array: Any) -> None:
        """Tells the framework that the kernel has changed this array of the caller's."""


class NumPy(Framework):
    def check(self, name: str, array: Any, is_written: bool) -> None:
        if hasattr(array, "mask"):
            raise TypeError(f"{name} has a mask, which a kernel cannot see. Use .filled()")
        if is_written and not array.flags.writeable:
            raise ValueError(f"{name} is read-only, and the kernel writes it")


class Torch(Framework):
    type_name = "Tensor"

    def gpu_and_stream(self) -> tuple[int, int] | None:
        if not self.first.is_cuda:
            return None
        gpu = self.first.get_device()
        # The private way saves a tenth of a small call's time, but could go in any release.
        raw_stream = getattr(self.module._C, "_cuda_getCurrentRawStream", None)
        if raw_stream:
            return gpu, raw_stream(gpu)
        return gpu, self.module.cuda.current_stream(gpu).cuda_stream

    def check(self, name: str, array: Any, is_written: bool) -> None:
        torch = self.module
        needs_gradient = array.requires_grad and torch.is_grad_enabled()
        if needs_gradient or torch.autograd.forward_ad.unpack_dual(array).tangent is not None:
            raise ValueError(f"{name} requires a gradient, which a kernel lacks. Use .detach()")
        if array.is_neg():
            raise ValueError(f"{name} is stored with the wrong sign. Use .resolve_neg()")
        if torch.jit.is_tracing():
            raise TypeError("torch.jit.trace would leave the kernel out. Use torch.compile")

    def empty(self, shape: tuple[int, ...], dtype: str) -> Any:
        return self.first.new_empty(*shape, dtype=getattr(self.module, dtype))

    def export(self, array: Any) -> object:
        try:
            if array.storage_offset() and not array.untyped_storage().data_ptr():
                raise BufferError("its address is an offset from nothing")
            return self.module.utils.dlpack.to_dlpack(array)  # much faster than __dlpack__
        except (BufferError, RuntimeError) as error:
            raise TypeError("a tensor must be dense, with memory, and outside vmap") from error

    def note_write(self, array: Any) -> None:
        self.module.autograd.graph.increment_version(array)  # or backward() would trust it


class CuPy(Framework):
    def gpu_and_stream(self) -> tuple[int, int] | None:
        gpu = self.first.device.id
        return gpu, self.module.cuda.get_current_stream(gpu).ptr

    def empty(self, shape: tuple[int, ...], dtype: str) -> Any:
        with self.first.device:
            return self.module.empty(shape, dtype)

    def export(self, array: Any) -> object:
        return array.__dlpack__(stream=-1)  # the stream is CuPy's own, so nothing need wait


class Jax(Framework):
    """JAX keeps its streams to itself, so a call waits for its inputs and then for its kernel."""

    type_name = "Array"
    waits = True

    def gpu_and_stream(self) -> tuple[int, int] | None:
        device = self.first.device
        return (device.local_hardware_id, 0) if device.platform == "gpu" else None

    def check(self, name: str, array: Any, is_written: bool) -> None:
        if is_written:
            raise ValueError(f"{name} is a JAX array, which is immutable, and the kernel writes it")

    def empty(self, shape: tuple[int, ...], dtype: str) -> Any:
        if self.module.dtypes.canonicalize_dtype(dtype) != dtype:  # it would be cut to 32 bits
            with self.module.enable_x64(True):
                return self.empty(shape, dtype)
        return _jax_allocator(self.module)(self.first, shape, dtype)

    def export(self, array: Any) -> object:
        if isinstance(array, self.module.core.Tracer):
            raise TypeError("JAX cannot trace a kernel. Call it outside jit, grad and vmap")
        if len(array.devices()) > 1:
            raise ValueError("a JAX array must be on one device. Use jax.device_put()")
        return array.block_until_ready().__dlpack__()


@functools.cache
def _jax_allocator(module: Any) -> Any:
    """Compiled, it is many times faster, and its result is on the device of its first argument."""

    def empty(first: Any, shape: tuple[int, ...], dtype: str) -> Any:
        return module.numpy.empty(shape, dtype)

    return module.jit(empty, static_argnums=(1, 2), keep_unused=True)


_FRAMEWORKS = {"torch": Torch, "numpy": NumPy, "cupy": CuPy, "jax": Jax}


def framework_of(name: str, array: object) -> Framework:
    for module_name, framework in _FRAMEWORKS.items():
        module = sys.modules.get(module_name)
        array_type = getattr(module, framework.type_name, None)
        if array_type and isinstance(array, array_type):
            return framework(module, array_type, array)
    raise TypeError(f"{name} must be a NumPy, PyTorch, CuPy or JAX array, not {kind_of(array)}")


def kind_of(value: object) -> str:
    """Such as torch.Tensor."""
    return f"{type(value).__module__}.{type(value).__name__}".removeprefix("builtins.")
