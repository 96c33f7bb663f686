"""How arrays of each library go in and come out."""

import ctypes
import subprocess
import sys
import threading
import time
import tracemalloc

import jax
import jax.numpy as jnp
import ml_dtypes
import numpy as np
import optruth
import pytest
import torch

ROWS = {
    "combiner": "add",
    "update_window_dims": [1],
    "inserted_window_dims": [0],
    "scatter_dims_to_operand_dims": [0],
    "index_vector_dim": 1,
}
SUMS = [[1, 1], [1, 1], [12, 23]]
SMALL_TYPES = (
    "int2 int4 uint2 uint4 float4_e2m1fn float6_e2m3fn float6_e3m2fn float8_e3m4 float8_e4m3 "
    "float8_e4m3fn float8_e4m3fnuz float8_e4m3b11fnuz float8_e5m2 float8_e5m2fnuz float8_e8m0fnu "
    "bfloat16"
)
TYPES = [np.dtype(code) for code in "?bhilqBHILQefdFD"] + [
    np.dtype(getattr(ml_dtypes, name)) for name in SMALL_TYPES.split()
]


def row_inputs(library, dtype):
    return (
        library.ones((3, 2), dtype=dtype),
        library.asarray([2, 2]),
        library.asarray([[1, 2], [10, 20]], dtype=dtype),
    )


@pytest.mark.parametrize("dtype", TYPES, ids=str)
def test_every_numpy_type_keeps_its_type_and_values(dtype):
    x = np.array([[1, 0.5], [1, 1]]).astype(dtype)
    expected = np.concatenate([x, x.T], axis=1)
    out = np.zeros((2, 4), dtype)
    for result in (
        optruth.concatenate(x, x.T, dimension=1),
        optruth.reference.concatenate(x, x.T, dimension=1),
        optruth.concatenate(x, x.T, dimension=1, out=out),
    ):
        assert type(result) is np.ndarray and result.flags.writeable
        assert result.dtype == dtype and result.tobytes() == expected.tobytes()


@pytest.mark.parametrize("dtype", ["float32", "bfloat16", "float16", "int32", "complex64"])
@pytest.mark.parametrize("name", ["numpy", "jax.numpy", "torch"])
def test_the_result_belongs_to_the_callers_library(name, dtype):
    library = pytest.importorskip(name)
    x, indices, updates = row_inputs(library, getattr(library, dtype, ml_dtypes.bfloat16))
    result = optruth.scatter(x, indices, updates, **ROWS)
    assert type(result) is type(x) and result.dtype == x.dtype
    assert result.tolist() == SUMS
    assert x.tolist() == [[1, 1]] * 3


@pytest.mark.parametrize("dtype", ["float32", "bfloat16"])
@pytest.mark.parametrize("name", ["numpy", "torch"])
def test_a_scatter_writes_onto_its_operand(name, dtype):
    library = pytest.importorskip(name)
    x, indices, updates = row_inputs(library, getattr(library, dtype, ml_dtypes.bfloat16))
    assert optruth.scatter(x, indices, updates, out=x, **ROWS) is x
    assert x.tolist() == SUMS


@pytest.mark.parametrize("dtype", [jnp.int4, jnp.float8_e4m3fn, jnp.float4_e2m1fn, jnp.bool_])
def test_small_jax_types(dtype):
    result = optruth.reverse(jnp.array([1, 0, 0], dtype), dimensions=[0])
    assert isinstance(result, jax.Array) and result.dtype == dtype
    assert result.tolist() == [0, 0, 1]


def test_any_other_dlpack_array_is_read_and_written():
    class Foreign:
        def __init__(self, array):
            self.array = array

        def __dlpack__(self, **options):
            return self.array.__dlpack__(**options)

        def __array_namespace__(self):
            return self

        def from_dlpack(self, array):
            return Foreign(np.from_dlpack(array))

    x, out = Foreign(np.arange(3.0)), Foreign(np.zeros(3))
    assert optruth.reverse(x, dimensions=[0]).array.tolist() == [2, 1, 0]
    assert optruth.reverse(x, dimensions=[0], out=out).array.tolist() == [2, 1, 0]


def odd_layouts():
    x = np.arange(24, dtype=np.float32).reshape(2, 3, 4)
    record = np.zeros(5, [("tag", "u1"), ("value", "f4")])
    record["value"] = range(5)
    read_only = x.copy()
    read_only.flags.writeable = False
    return {
        "transposed": x.T,
        "stepped": x[:, ::2, 1::2],
        "reversed": x[::-1, :, ::-1],
        "broadcast": np.broadcast_to(x[0, 0], (100, 4)),
        "repeated": np.broadcast_to(x[0, :, :1], (3, 100)),
        "empty": x[:, :0].T,
        "big-endian": x.astype(">f4"),
        "misaligned": np.frombuffer(b"\0" + x.tobytes(), np.float32, offset=1),
        "field": record["value"],
        "read-only": read_only,
        "scalar": np.float32(3),
        "bf16": x.astype(ml_dtypes.bfloat16)[:, ::-1, ::2],
    }


@pytest.mark.parametrize("layout", odd_layouts())
def test_inputs_in_any_layout_give_the_right_answer(layout):
    x = odd_layouts()[layout]
    assert optruth.add(x, x).tolist() == (x + x).tolist()


def test_torch_views_give_the_right_answer():
    z = torch.tensor([[1 + 2j, 3 + 4j], [5 + 6j, 7 + 8j]])
    for x in (z.T, z.conj(), z.conj().imag, z[0].expand(3, 2), z.real.to(torch.bfloat16).T):
        assert torch.equal(optruth.add(x, x), x + x)


@pytest.mark.parametrize(
    "out, message",
    [
        (np.zeros(6)[::2], "strided"),
        (np.broadcast_to(np.zeros(3), 3), "read-only"),
        (np.frombuffer(bytes(24)), "read-only"),
        (jnp.zeros(3), "read-only"),
        (np.zeros(4), r"it is f64\[4\], but the result is f64\[3\]"),
        (np.zeros(3, np.float32), r"it is f32\[3\]"),
        (np.zeros(3, ">f8"), ">f8"),
        (np.frombuffer(bytearray(25), offset=1), "aligned"),
        ([np.zeros(3), np.zeros(3)], "2 arrays"),
        (0.0, "not an array"),
    ],
)
def test_an_unfit_out_is_refused_and_left_alone(out, message):
    with pytest.raises(optruth.Error, match=message):
        optruth.reverse(np.ones(3), dimensions=[0], out=out)
    assert not np.any(out)


def test_a_strided_or_read_only_bf16_out_is_refused():
    x = np.ones(3, ml_dtypes.bfloat16)
    for out, message in ((np.tile(x, 2)[::2], "strided"), (np.broadcast_to(x + x, 3), "read-only")):
        with pytest.raises(optruth.Error, match=message):
            optruth.reverse(x, dimensions=[0], out=out)


@pytest.mark.parametrize("name", ["numpy", "torch"])
def test_dense_inputs_are_not_copied(name):
    # A copy would not overlap the output.
    x = pytest.importorskip(name).arange(4)
    with pytest.raises(optruth.Error, match="output 0 overlaps input 0"):
        optruth.reverse(x, dimensions=[0], out=x)


@pytest.mark.parametrize("dtype", [np.float32, ml_dtypes.bfloat16])
def test_strided_inputs_are_not_copied(dtype):
    # No memory would hold a copy.
    table = np.broadcast_to(np.arange(6).astype(dtype)[:4], (1 << 40, 4))
    rows = optruth.gather(
        table,
        [5, 1 << 39],
        offset_dims=[1],
        collapsed_slice_dims=[0],
        start_index_map=[0],
        index_vector_dim=1,
        slice_sizes=[1, 4],
    )
    assert rows.tolist() == [[0, 1, 2, 3]] * 2


def test_autograd_is_not_deceived():
    weight, x = torch.ones(2, requires_grad=True), torch.ones(2)
    with pytest.raises(optruth.Error, match="input 1: it requires a gradient"):
        optruth.add(x, weight)
    loss = (weight * x).sum()
    optruth.add(torch.ones(2), torch.ones(2), out=x)
    with pytest.raises(RuntimeError, match="modified by an inplace operation"):
        loss.backward()


@pytest.mark.parametrize(
    "value", ["text", None, {}, np.array(["a"]), [[1], [1, 2]], object(), np.zeros(2, "V0")]
)
def test_what_is_no_array_is_refused(value):
    with pytest.raises(optruth.Error, match="input 0"):
        optruth.reverse(value, dimensions=[0])


def test_what_would_be_misread_is_refused():
    x = np.ones(2)
    with pytest.raises(optruth.Error, match="list of arrays"):
        optruth.concatenate([x, x], dimension=0)
    with pytest.raises(optruth.Error, match="mask"):
        optruth.add(x, np.ma.array(x, mask=[1, 0]))


def test_torch_tensors_without_dense_memory_are_refused():
    for x in (torch.ones(2).to_sparse(), torch.ones(2, device="meta")):
        with pytest.raises(optruth.Error, match="input 0"):
            optruth.add(x, x)


def test_python_can_exit_while_a_daemon_thread_is_in_a_call():
    script = """
import threading, time, numpy, optruth
x = numpy.ones(1 << 18)
def work():
    while True:
        optruth.add(x, x)
optruth.add(x, x)
threading.Thread(target=work, daemon=True).start()
time.sleep(0.1)
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def bytes_from_malloc():
    class Info(ctypes.Structure):
        _fields_ = [("counts", ctypes.c_size_t * 10)]

    mallinfo2 = ctypes.CDLL(None).mallinfo2
    mallinfo2.restype = Info
    mapped, in_use = 4, 7
    counts = mallinfo2().counts
    return counts[mapped] + counts[in_use]


def test_results_and_workspaces_are_freed():
    x, indices, updates = np.ones((1000, 64)), np.zeros(2000, int), np.ones((2000, 64))
    before = bytes_from_malloc()
    kept = optruth.scatter(x, indices, updates, **ROWS)
    held = bytes_from_malloc()
    assert held >= before + kept.nbytes

    def growth():
        start = bytes_from_malloc()
        for _ in range(500):
            optruth.scatter(x, indices, updates, **ROWS | {"combiner": "replace"})
        return bytes_from_malloc() - start

    # A leak shows in each round, but one of Python's own tables may grow in any one.
    assert min(growth(), growth()) < kept.nbytes


def test_calls_keep_no_references_and_no_memory():
    x, indices, updates = row_inputs(np, np.float32)
    counts = [sys.getrefcount(array) for array in (x, indices, updates)]
    tracemalloc.start()
    for _ in range(5000):
        optruth.scatter(x, indices, updates, **ROWS)
        optruth.scatter(x, indices, updates, out=x, **ROWS)
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept < 5000
    assert counts == [sys.getrefcount(array) for array in (x, indices, updates)]


@pytest.mark.parametrize("ops, size", [(optruth, 1 << 23), (optruth.reference, 1 << 17)])
def test_other_threads_run_during_a_call(ops, size):
    x, out = np.ones(size, np.float32), np.zeros(size, np.float32)
    is_calling, seen, done = False, threading.Event(), threading.Event()

    def watch():
        while not done.is_set():
            if is_calling:
                seen.set()
            time.sleep(1e-4)

    # Python then never takes the lock from a thread, so the watcher runs only if the call lets go.
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    watcher = threading.Thread(target=watch)
    watcher.start()
    for _ in range(200):
        is_calling = not seen.is_set()
        if is_calling:
            ops.add(x, x, out=out)
        is_calling = False
    done.set()
    watcher.join()
    sys.setswitchinterval(interval)
    assert seen.is_set()
