"""These test the package myproj, as add_python_kernels in tests/python-kernels.bash leaves it."""

import os

import myproj
import numpy
import pytest

os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")


def import_or_skip(name, on_gpu):
    if on_gpu and os.environ.get("REQUIRE_GPU") == "1":
        assert myproj.device() == "gpu", myproj.device_info()
        return __import__(name)
    if on_gpu and myproj.device() != "gpu":
        pytest.skip(myproj.device_info())
    return pytest.importorskip(name)


class Place:
    """A framework and a device."""

    def __init__(self, name):
        self.framework, _, self.device = name.partition("-")
        self.module = import_or_skip(self.framework, self.device == "gpu")

    def put(self, array):
        if self.framework == "torch":
            return self.module.tensor(array, device="cuda" if self.device == "gpu" else "cpu")
        if self.framework == "jax":
            return self.module.device_put(array.copy(), self.module.devices(self.device)[0])
        return self.module.array(array)

    def floats(self, *shape):
        return self.put(numpy.arange(numpy.prod(shape), dtype="float32").reshape(shape))


MUTABLE = ["numpy", "torch-cpu", "torch-gpu", "cupy-gpu"]


@pytest.fixture(params=[*MUTABLE, "jax-cpu", "jax-gpu"])
def place(request):
    place = Place(request.param)
    if place.framework != "jax":
        yield place
        return
    with place.module.enable_x64(True):
        yield place


@pytest.fixture(params=MUTABLE)
def mutable(request):
    return Place(request.param)


@pytest.fixture(params=["torch-cpu", "torch-gpu"])
def torch_place(request):
    return Place(request.param)


@pytest.fixture(params=["jax-cpu", "jax-gpu"])
def jax_place(request):
    return Place(request.param)


@pytest.fixture
def torch():
    return import_or_skip("torch", on_gpu=True)


@pytest.fixture
def cupy():
    return import_or_skip("cupy", on_gpu=True)


@pytest.fixture
def jax():
    return import_or_skip("jax", on_gpu=True)
