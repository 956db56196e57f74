"""What a kernel would misread is an exception, with these words."""

import myproj
import numpy
import pytest


def refusal(function, *arguments, **keywords):
    with pytest.raises((TypeError, ValueError)) as caught:
        function(*arguments, **keywords)
    return f"{caught.typename}: {caught.value}"


def floats(*shape):
    return numpy.ones(shape, "float32")


def test_types(place):
    a = place.floats(3)
    for dtype in "float64", "float16", "int32", "complex64", "bool":
        said = refusal(myproj.vector_add, a, place.put(numpy.ones(3, dtype)))
        assert said == f"TypeError: b must hold float32, not {dtype}"


def test_shapes(place):
    said = refusal(myproj.my_matmul, place.floats(2, 3), place.floats(4, 5))
    assert said == "ValueError: b must have the shape (3, 5), not (4, 5)"
    said = refusal(myproj.my_matmul, place.floats(6), place.floats(4, 5))
    assert said == "ValueError: a must be 2-D, but has the shape (6,)"
    said = refusal(myproj.vector_add, place.floats(3), place.floats(1))
    assert said == "ValueError: b must have the shape (3,), not (1,)"


def test_shapes_that_fit_no_sizes():
    said = refusal(myproj.rows, numpy.ones(3, "int32"), floats(5, 3))
    assert said == "ValueError: rgb must have the shape (4, 3), not (5, 3)"
    said = refusal(myproj.rows, numpy.ones(0, "int32"), floats(0, 3))
    assert said == "ValueError: starts must have the shape (1,), not (0,)"
    said = refusal(myproj.cube, numpy.ones(9, "uint16"), 1)
    assert said == "ValueError: v must have the shape (8,), not (9,)"
    said = refusal(myproj.resize, floats(3), m=4, out=floats(5))
    assert said == "ValueError: out must have the shape (4,), not (5,)"
    assert refusal(myproj.resize, floats(3)) == "TypeError: give m=, or an out= that tells it"


def test_strides(mutable):
    square = mutable.floats(3, 3)
    for a, b, out, name in [(square.T, square, None, "a"), (square, square, square.T, "out")]:
        said = refusal(myproj.my_grid2d, a, b, out=out)
        assert said.startswith(f"ValueError: {name} must be contiguous")
    said = refusal(myproj.my_map, mutable.floats(6)[::2])
    assert said.startswith("ValueError: in_ must be contiguous")


def test_overlap(mutable):
    a = mutable.floats(4)
    said = refusal(myproj.vector_add, a[:3], a[:3], out=a[1:])
    assert said == "ValueError: a and out share memory, and the kernel writes one of them"
    assert "share memory" in refusal(myproj.my_map, a, out=a)
    square = mutable.floats(2, 2)
    said = refusal(myproj.my_matmul, mutable.floats(2, 2), square, out=square)
    assert said == "ValueError: b and out share memory, and the kernel writes one of them"


def test_what_is_no_array():
    said = refusal(myproj.vector_add, [1.0], floats(1))
    assert said == "TypeError: a must be a NumPy, PyTorch, CuPy or JAX array, not list"
    said = refusal(myproj.vector_add, floats(1), None)
    assert said == "TypeError: b must be a numpy.ndarray, as the others are, not NoneType"
    said = refusal(myproj.split, floats(2), out=floats(2))
    assert said == "TypeError: out must be a tuple of 2, with an array or None for each result"


def test_numpys_own_traps():
    a, read_only = floats(2), floats(2)
    read_only.flags.writeable = False
    said = refusal(myproj.vector_add, a, a, out=read_only)
    assert said == "ValueError: out is read-only, and the kernel writes it"
    for odd in a.astype(">f4"), a.astype(object), a.astype("U3"):
        said = refusal(myproj.my_map, odd)
        assert said == "TypeError: in_ must hold float32, in this machine's byte order"
    assert refusal(myproj.my_map, numpy.ma.array(a)).startswith("TypeError: in_ has a mask")
    unaligned = numpy.zeros(9, "uint8")[1:].view("float32")
    assert "aligned for float32" in refusal(myproj.my_map, unaligned)


def test_scalars():
    v = numpy.ones(1, "uint16")
    for value, shown in (256, "256"), (-1, "-1"), (1.5, "1.5"), (numpy.float32(1.5), "1.5"):
        said = refusal(myproj.cube, v, value)
        assert said == f"TypeError: lambda_ must be a value of type uint8, not {shown}"
    assert refusal(myproj.cube, v, "1") == "TypeError: lambda_ must be a number, not str"
    assert refusal(myproj.cube, v, v) == "TypeError: lambda_ must be a number, not numpy.ndarray"
    assert refusal(myproj.image, 1, h=-1, w=-1) == "ValueError: h must not be negative"
    assert refusal(myproj.image, 1, h=1, w=2.0) == "TypeError: w must be an integer, not float"
    said = refusal(myproj.yield_, numpy.ones(200, "int64"), floats(200))
    assert said == "TypeError: n must be a value of type int8, not 200"


def test_torchs_own_traps(torch_place):
    torch, a = torch_place.module, torch_place.floats(3)
    said = refusal(myproj.vector_add, a, a.clone().requires_grad_())
    assert said == "ValueError: b requires a gradient, which a kernel lacks. Use .detach()"
    assert "wrong sign" in refusal(myproj.my_map, torch._neg_view(a))
    assert "must be contiguous" in refusal(myproj.my_map, a[:1].expand(3))
    said = refusal(myproj.vector_add, a, floats(3))
    assert said == "TypeError: b must be a torch.Tensor, as the others are, not numpy.ndarray"
    for no_memory in a.to_sparse(), a.to("meta"):
        assert refusal(myproj.my_map, no_memory).startswith("TypeError: a tensor must be dense")
    assert refusal(torch.vmap(myproj.my_map), a[None]).endswith("outside vmap")
    slice_of_nothing = torch.func.functionalize(lambda x: myproj.my_map(x[1:]))
    assert refusal(slice_of_nothing, a).startswith("TypeError: a tensor must be dense")
    assert "would leave the kernel out" in refusal(torch.jit.trace, lambda x: myproj.my_map(x), a)
    with torch.autograd.forward_ad.dual_level():
        dual = torch.autograd.forward_ad.make_dual(a, a)
        assert "requires a gradient" in refusal(myproj.my_map, dual)


def test_backward_learns_that_a_saved_tensor_was_overwritten(torch_place):
    a = torch_place.floats(3)
    loss = (torch_place.floats(3).requires_grad_() * a).sum()
    refusal(myproj.vector_add, a[1:], a[1:], out=a)
    loss.backward(retain_graph=True)
    myproj.vector_add(a, a, out=a)
    with pytest.raises(RuntimeError, match="modified by an inplace operation"):
        loss.backward()


def test_jaxs_own_traps(jax_place):
    jax, a = jax_place.module, jax_place.floats(3)
    said = refusal(myproj.vector_add, a, a, out=jax_place.floats(3))
    assert said == "ValueError: out is a JAX array, which is immutable, and the kernel writes it"
    assert refusal(jax.jit(myproj.my_map), a).startswith("TypeError: JAX cannot trace a kernel")
    assert refusal(jax.jit(lambda: myproj.my_map(a))).startswith("TypeError: JAX cannot trace")


def test_devices(torch):
    on_gpu, on_host = torch.ones(3, device="cuda"), torch.ones(3)
    for a, b in (on_gpu, on_host), (on_host, on_gpu):
        assert refusal(myproj.vector_add, a, b).startswith("ValueError: b is on another device")


@pytest.mark.parametrize("on_host", [False, True])
def test_a_cuda_error_carries_device_error(torch, on_host):
    flags = torch.zeros(2, dtype=torch.int32, device="cpu" if on_host else "cuda")
    wanted = r"src/handshake.cu:\d+: cudaGetLastError\(\) failed: .* \(CUDA error \d+\)$"
    with pytest.raises(myproj.CudaError, match=wanted):
        myproj.handshake(flags)
    assert myproj.my_reduce(torch.ones(3, device="cuda")).item() == 3
