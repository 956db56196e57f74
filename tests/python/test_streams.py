"""Each test first queues slow work that makes the inputs. A kernel on another stream would run too
early, and a call that waited would find the stream idle afterwards."""

import concurrent.futures

import myproj
import pytest

CYCLES = 2_000_000_000
SPIN = 'extern "C" __global__ void spin(long long n) { n += clock64(); while (clock64() < n); }'


@pytest.mark.parametrize("is_default", [True, False])
@pytest.mark.parametrize("has_private_way", [True, False])
def test_torch(torch, monkeypatch, is_default, has_private_way):
    if not has_private_way:
        framework = myproj._frameworks.framework_of("", torch.ones(1))
        monkeypatch.setattr(framework, "raw_stream", None)
    a, b = torch.zeros(1000, device="cuda"), torch.ones(1000, device="cuda")
    stream = torch.cuda.default_stream() if is_default else torch.cuda.Stream()
    with torch.cuda.stream(stream):
        myproj.my_reduce(myproj.vector_add(a.fill_(0), b))  # loading a kernel can wait for the GPU
        torch.cuda.synchronize()
        torch.cuda._sleep(CYCLES)
        total = myproj.my_reduce(myproj.vector_add(a.fill_(2), b))
        assert not stream.query()
        assert total.item() == 3000


def test_torch_can_capture_a_call_in_a_graph(torch):
    a = torch.ones(5, device="cuda")
    myproj.vector_add(a, a)
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        doubled = myproj.vector_add(a, a)
    a.fill_(4)
    graph.replay()
    assert doubled.tolist() == [8] * 5


def test_each_thread_has_its_own_stream(torch):
    def work(value):
        with torch.cuda.stream(torch.cuda.Stream()):
            a = torch.zeros(100, device="cuda")
            torch.cuda._sleep(CYCLES // 10)
            return myproj.my_reduce(a.fill_(value)).item()

    with concurrent.futures.ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, range(8))) == [100 * value for value in range(8)]


def test_torchs_pinned_memory_is_on_the_host(torch):
    a = torch.ones(5).pin_memory()
    assert myproj.vector_add(a, a, out=a).tolist() == [2] * 5


@pytest.mark.parametrize("kind", ["non_blocking", "ptds", "null"])
def test_cupy(cupy, kind):
    a, b = cupy.zeros(1000, "float32"), cupy.ones(1000, "float32")
    spin = cupy.RawKernel(SPIN, "spin")
    with cupy.cuda.Stream(**{kind: True}) as stream:
        myproj.my_reduce(myproj.vector_add(a, b))
        cupy.cuda.Device().synchronize()
        spin((1,), (1,), (cupy.int64(CYCLES),))
        cupy.copyto(a, b)
        total = myproj.my_reduce(myproj.vector_add(a, b))
        assert not stream.done
        assert total.item() == 2000


def test_cupys_managed_memory_is_on_the_gpu(cupy):
    a = cupy.ndarray(5, "float32", cupy.cuda.malloc_managed(20))
    a.fill(1)
    assert myproj.vector_add(a, cupy.ones(5, "float32")).tolist() == [2] * 5


def test_jax(jax):
    ones = jax.numpy.ones((4096, 4096), "float32")
    slow = jax.jit(lambda m: jax.lax.fori_loop(0, 200, lambda _, x: x @ m / 4096, m)[0] * 2)
    for _ in range(2):
        late = slow(ones)
        assert (myproj.vector_add(late, late) + 1).tolist() == [5] * 4096


def test_a_call_runs_on_its_arrays_gpu_and_leaves_the_current_one(torch):
    if torch.cuda.device_count() < 2:
        pytest.skip("there is one GPU")
    a = torch.ones(3, device="cuda:1")
    doubled = myproj.vector_add(a, a)
    assert (doubled.device, doubled.tolist(), torch.cuda.current_device()) == (a.device, [2] * 3, 0)
    with pytest.raises(ValueError, match="b is on another device"):
        myproj.vector_add(a, a.to("cuda:0"))
