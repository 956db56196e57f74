"""Each kernel's first formula, against NumPy's own arithmetic."""

import inspect
import threading
from unittest import mock

import myproj
import numpy
import pytest
from numpy.testing import assert_array_equal


def whole(*shape, dtype="float32"):
    return numpy.random.default_rng(shape).integers(0, 9, shape).astype(dtype)


def laplacian(grid):
    padded = numpy.pad(grid, 1, mode="edge")
    neighbours = [numpy.roll(padded, step, axis) for step in (1, -1) for axis in range(3)]
    return sum(neighbours)[1:-1, 1:-1, 1:-1] - 6 * grid


def histogram(values):
    return numpy.bincount(values, minlength=256).astype("uint64")


CASES = {
    "vector_add": (numpy.add, [whole(100003), whole(100003)[::-1].copy()]),
    "my_map": (lambda x: 2 * x + 1, [whole(1025)]),
    "my_simple": (lambda x: 2 * x + 1, [whole(257)]),
    "my_grid2d": (numpy.add, [whole(33, 70), whole(33, 70) * 10]),
    "my_matmul": (numpy.matmul, [whole(33, 17), whole(17, 70)]),
    "my_reduce": (lambda x: x.sum(keepdims=True), [whole(5001)]),
    "my_stencil": (laplacian, [whole(4, 7, 35)]),
    "my_histogram": (histogram, [whole(5001, dtype="uint8")]),
}


@pytest.mark.parametrize("name", CASES)
def test_a_result_is_right_and_of_the_same_kind(place, name):
    reference, arrays = CASES[name]
    moved = [place.put(array) for array in arrays]
    result = getattr(myproj, name)(*moved)
    expected = reference(*arrays)
    assert type(result) is type(moved[0])
    assert result.__dlpack_device__() == moved[0].__dlpack_device__()
    assert str(result.dtype).removeprefix("torch.") == str(expected.dtype)
    assert result.tolist() == expected.tolist()


@pytest.mark.parametrize("name", ["my_map", "my_reduce", "my_histogram"])
def test_a_view_starts_where_it_says(place, name):
    reference, (array,) = CASES[name]
    assert getattr(myproj, name)(place.put(array)[3:]).tolist() == reference(array[3:]).tolist()


def test_arrays_can_be_empty(place):
    assert myproj.vector_add(place.floats(0), place.floats(0)).tolist() == []
    assert myproj.my_reduce(place.floats(0)).tolist() == [0]
    assert myproj.my_matmul(place.floats(2, 0), place.floats(0, 1)).tolist() == [[0], [0]]


def test_two_results_never_share_memory(place):
    first, second = myproj.my_reduce(place.floats(3)), myproj.my_reduce(place.floats(4))
    assert (first.tolist(), second.tolist()) == ([3], [6])


def test_a_result_has_64_bits_even_where_jax_would_use_32(jax_place):
    counts = myproj.my_histogram(jax_place.put(numpy.ones(3, "uint8")))
    assert (counts.dtype, counts.tolist()[:3]) == ("uint64", [0, 3, 0])


def test_a_kernel_can_serve_an_autograd_function(torch_place):
    class Add(torch_place.module.autograd.Function):
        forward = staticmethod(lambda _, a, b: myproj.vector_add(a, b))
        backward = staticmethod(lambda _, gradient: (gradient, gradient))

    a = torch_place.floats(2).requires_grad_()
    Add.apply(a, a).sum().backward()
    assert a.grad.tolist() == [2, 2]


@pytest.mark.filterwarnings("error::UserWarning")
def test_torch_compile_goes_round_a_call(torch_place):
    compiled = torch_place.module.compile(
        lambda x: myproj.vector_add(x * 2, x) + 1, backend="eager"
    )
    for n in 2, 3, 4:
        assert compiled(torch_place.floats(n)).tolist() == [3 * i + 1 for i in range(n)]


def test_out_is_filled_and_returned(mutable):
    whole_array = mutable.floats(5)
    out = whole_array[1:4]
    assert myproj.vector_add(mutable.floats(3), mutable.floats(3), out=out) is out
    assert whole_array.tolist() == [0, 0, 2, 4, 4]


def test_out_can_be_an_input_where_the_function_says_so(mutable):
    a = mutable.floats(3)
    myproj.vector_add(a, a, out=a)
    assert a.tolist() == [0, 2, 4]


def test_an_array_that_is_read_and_written_changes_in_place(mutable):
    y = mutable.put(numpy.array([10.0, 20.0]))
    assert myproj.axpy(numpy.float32(0.5), mutable.put(numpy.array([2.0, 4.0])), y) is None
    assert y.tolist() == [11, 22]


def test_several_results_are_a_tuple(mutable):
    y, count = myproj.split(mutable.floats(3))
    assert (y.tolist(), count.tolist()) == ([1, 3, 5], [0])
    again = myproj.split(mutable.floats(3), out=(None, count))
    assert again[0] is not y
    assert again[1] is count


def test_a_size_that_no_input_tells_is_given_or_comes_from_out(mutable):
    x = mutable.floats(3)
    assert myproj.resize(x, m=5).shape == (5,)
    assert myproj.resize(x, out=mutable.floats(2)).tolist() == myproj.resize(x, m=2).tolist()


def test_with_no_input_the_result_is_numpys():
    result = myproj.fill(2, True, rows=4)
    assert (type(result), result.dtype, result.shape) == (numpy.ndarray, "int16", (4, 3))


def test_sizes_never_wrap_round():
    assert myproj.image(1, h=numpy.uint8(200), w=numpy.uint8(100)).shape == (20000,)


def test_sizes_are_solved_from_products_and_sums():
    assert myproj.rows(whole(5, dtype="int32"), whole(8, 9)).shape == (4,)
    assert myproj.rows(whole(1, dtype="int32"), whole(0, 3)).shape == (0,)
    assert myproj.cube(whole(10**3, dtype="uint16"), lambda_=1).shape == (10,)


def test_an_input_can_be_read_only_or_have_odd_strides_where_they_do_not_matter():
    column = numpy.broadcast_to(whole(1, 3), (1, 3)).T
    assert not column.flags.writeable
    assert_array_equal(myproj.my_matmul(column, whole(1, 2)), column @ whole(1, 2))


def test_a_function_shows_its_signature_and_shapes():
    assert list(inspect.signature(myproj.axpy).parameters) == ["alpha", "x", "y"]
    assert list(inspect.signature(myproj.yield_).parameters) == ["in_", "out_", "out"]
    assert "b: float32[k, n]" in myproj.my_matmul.__doc__
    assert "axpy" in myproj.__all__


def test_other_threads_run_during_a_call():
    flags = numpy.zeros(2, "int32")

    def answer():
        while flags[0] == 0:
            pass
        flags[1] = 1

    threading.Thread(target=answer, daemon=True).start()
    with mock.patch("myproj._call.device", return_value="cpu"):
        myproj.handshake(flags)
    assert flags[0] == 2
