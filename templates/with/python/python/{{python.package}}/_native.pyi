# The types of what ../bind.h defines.

from collections.abc import Callable
from typing import TypedDict, type_check_only

@type_check_only
class Kernel(TypedDict):
    parameters: tuple[tuple[bool, str, bool], ...]  # is it an array, its dtype, is it written
    cpu: Callable[[dict[str, object]], None]
    host: Callable[[dict[str, object]], None]
    device: Callable[[dict[str, object], int, int, bool], None]  # also GPU, stream, whether to wait

class CudaError(RuntimeError): ...

kernels: dict[str, Kernel]

def find_gpu() -> tuple[bool, str]: ...
