"""What differs between the kinds of array. ../arguments.h makes the checks that they share.

None is imported here: whoever has a framework's array has imported that framework already.
"""

import sys
from typing import Any, TypeVar

Array = TypeVar("Array")  # a call's arrays, and its results, are all of one framework


class Framework:
    """A call runs where the `first` of its arrays is."""

    type_name = "ndarray"
    waits = False  # whether the call must wait for its kernel

    def __init__(self, module: Any) -> None:
        self.module = module
        self.array_type = getattr(module, self.type_name)

    def gpu_and_stream(self, first: Any) -> tuple[int, int] | None:
        """None for the host."""
        return None

    def check(self, name: str, array: Any, is_written: bool) -> None:
        """Raises if the kernel must not use this array of the caller's."""

    def empty(self, first: Any, shape: tuple[int, ...], dtype: str) -> Any:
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

    def __init__(self, module: Any) -> None:
        super().__init__(module)
        self.to_dlpack = module.utils.dlpack.to_dlpack  # much faster than __dlpack__
        self.unpack_dual = module.autograd.forward_ad.unpack_dual
        # This saves a tenth of a small call's time. It is private, so any release may lack it.
        self.raw_stream = getattr(module._C, "_cuda_getCurrentRawStream", None)

    def gpu_and_stream(self, first: Any) -> tuple[int, int] | None:
        if self.module.jit.is_tracing():
            raise TypeError("torch.jit.trace would leave the kernel out. Use torch.compile")
        if not first.is_cuda:
            return None
        gpu = first.get_device()
        if self.raw_stream:
            return gpu, self.raw_stream(gpu)
        return gpu, self.module.cuda.current_stream(gpu).cuda_stream

    def check(self, name: str, array: Any, is_written: bool) -> None:
        needs_gradient = array.requires_grad and self.module.is_grad_enabled()
        if needs_gradient or self.unpack_dual(array).tangent is not None:
            raise ValueError(f"{name} requires a gradient, which a kernel lacks. Use .detach()")
        if array.is_neg():
            raise ValueError(f"{name} is stored with the wrong sign. Use .resolve_neg()")

    def empty(self, first: Any, shape: tuple[int, ...], dtype: str) -> Any:
        return first.new_empty(*shape, dtype=getattr(self.module, dtype))

    def export(self, array: Any) -> object:
        try:
            if array.storage_offset() and not array.untyped_storage().data_ptr():
                raise BufferError("its address is an offset from nothing")
            return self.to_dlpack(array)
        except (BufferError, RuntimeError) as error:
            raise TypeError("a tensor must be dense, with memory, and outside vmap") from error

    def note_write(self, array: Any) -> None:
        self.module.autograd.graph.increment_version(array)  # or backward() would trust it


class CuPy(Framework):
    def gpu_and_stream(self, first: Any) -> tuple[int, int] | None:
        gpu = first.device.id
        return gpu, self.module.cuda.get_current_stream(gpu).ptr

    def empty(self, first: Any, shape: tuple[int, ...], dtype: str) -> Any:
        with first.device:
            return self.module.empty(shape, dtype)

    def export(self, array: Any) -> object:
        return array.__dlpack__(stream=-1)  # the stream is CuPy's own, so nothing need wait


class Jax(Framework):
    """JAX keeps its streams to itself, so a call waits for its inputs and then for its kernel."""

    type_name = "Array"
    waits = True

    def __init__(self, module: Any) -> None:
        super().__init__(module)

        def empty(first: Any, shape: tuple[int, ...], dtype: str) -> Any:
            return module.numpy.empty(shape, dtype)

        # Compiled, it is many times faster, and its result is on the device of its first argument.
        self.allocate = module.jit(empty, static_argnums=(1, 2), keep_unused=True)

    def gpu_and_stream(self, first: Any) -> tuple[int, int] | None:
        device = self._whole(first).device
        return (device.local_hardware_id, 0) if device.platform == "gpu" else None

    def check(self, name: str, array: Any, is_written: bool) -> None:
        if is_written:
            raise ValueError(f"{name} is a JAX array, which is immutable, and the kernel writes it")

    def empty(self, first: Any, shape: tuple[int, ...], dtype: str) -> Any:
        if self.module.dtypes.canonicalize_dtype(dtype) != dtype:  # it would be cut to 32 bits
            with self.module.enable_x64(True):
                return self.empty(first, shape, dtype)
        return self.allocate(first, shape, dtype)

    def export(self, array: Any) -> object:
        return self._whole(array).block_until_ready().__dlpack__()

    def _whole(self, array: Any) -> Any:
        """The array, if it has values and they are all on one device."""
        if isinstance(array, self.module.core.Tracer):
            raise TypeError("JAX cannot trace a kernel. Call it outside jit, grad and vmap")
        if len(array.devices()) > 1:
            raise ValueError("a JAX array must be on one device. Use jax.device_put()")
        return array


_FRAMEWORKS = {"torch": Torch, "numpy": NumPy, "cupy": CuPy, "jax": Jax}
_by_type: dict[type, Framework] = {}


def framework_of(name: str, array: object) -> Framework:
    if found := _by_type.get(type(array)):
        return found
    for module_name, framework in _FRAMEWORKS.items():
        module = sys.modules.get(module_name)
        array_type = getattr(module, framework.type_name, None)
        if array_type and isinstance(array, array_type):
            return _by_type.setdefault(type(array), framework(module))
    raise TypeError(f"{name} must be a NumPy, PyTorch, CuPy or JAX array, not {kind_of(array)}")


def kind_of(value: object) -> str:
    """Such as torch.Tensor."""
    return f"{type(value).__module__}.{type(value).__name__}".removeprefix("builtins.")
