# For the kernels' stubs: the arrays that are not NumPy's, each known by something that only it has.

from typing import Any, Protocol, TypeVar

class _Torch(Protocol):
    def data_ptr(self) -> int: ...

class _CuPy(Protocol):
    @property
    def __cuda_array_interface__(self) -> Any: ...

class _Jax(Protocol):
    def block_until_ready(self) -> Any: ...

Array = TypeVar("Array", bound=_Torch | _CuPy | _Jax)  # noqa: PYI001
