import json
import subprocess
import sys
from xml.etree import ElementTree

import jax
import jax.numpy as jnp
import numpy as np
import optruth
import pytest
import torch
from hunting import command, lowered_model, planted

X = np.random.default_rng(0).standard_normal((4, 8), np.float32)
SMALL = """
func.func @main(%x: tensor<4x8xf32>) -> tensor<4x8xf32> {
  %square = stablehlo.multiply %x, %x : tensor<4x8xf32>
  %bent = stablehlo.tanh %square : tensor<4x8xf32> loc("<b>"("a&b.py":7:0))
  %sum = stablehlo.add %bent, %x : tensor<4x8xf32>
  %again = stablehlo.tanh %sum : tensor<4x8xf32>
  %last = stablehlo.tanh %again : tensor<4x8xf32>
  return %last : tensor<4x8xf32>
}
"""
# It is right only if it finds the files that its arguments name.
NEGATING = """
import os, sys
from optruth_backend import serve

def run(request):
    seen = [name for _, _, names in os.walk("tmp") for name in names]
    return [-request.inputs[0] * (seen == sys.argv[1:])]

serve(run, name="mine", ops=["negate"], files=len(sys.argv) > 1)
"""
WRONG_TANH = planted("wrong_function tanh")


def small(x):
    return jnp.tanh(x * x) + x


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "small.mlir").write_text(SMALL)
    np.savez(tmp_path / "x.npz", x=X)
    return tmp_path


def located(folder, *arguments):
    done = command("locate", *arguments, "--json", "report.json", cwd=folder)
    assert done.returncode in (0, 1), done.stderr
    report = json.loads((folder / "report.json").read_text())
    assert done.returncode == (report["first"] is not None)
    return report, done.stdout


def test_the_reports_of_a_finding(folder):
    report, text = located(folder, "small.mlir", "--backend", WRONG_TANH, "--html", "page.html")
    first = report["first"]
    assert (report["format"], report["backend"]["name"]) == (1, "xla")
    assert first["group"] == [{"op": "tanh", "name": "bent", "line": 4}]
    assert [first[key] for key in ("op", "name", "line", "source")] == [
        "tanh",
        "bent",
        4,
        "a&b.py:7",
    ]
    assert [each["name"] for each in report["later"]] == ["again", "last"]
    assert "tanh %again at line 6, and 1 more" in text and "at [0,0]: expected" in text
    assert "shape: []" in (folder / first["shrunk_file"]).read_text()

    page = (folder / "page.html").read_text()
    assert "&lt;b&gt;" in page and "<b>" not in page
    plot = ElementTree.fromstring(page[page.index("<svg") : page.index("<pre>")])
    marks = [(x.get("class"), float(x.get("cy"))) for x in plot.iter() if x.get("r") == "2.5"]
    assert [kind for kind, _ in marks] == ["right", "wrong", "right", "wrong", "wrong"]
    assert marks[1][1] < marks[0][1]

    before = (folder / first["file"]).read_text()
    assert (
        located(folder, "small.mlir", "--backend", WRONG_TANH)[0]["first"]["file"] != first["file"]
    )
    assert (folder / first["file"]).read_text() == before


@pytest.mark.parametrize("model", ["adam_step", "graph_network"])
def test_made_up_inputs_are_sensible(model, folder):
    (folder / "model.hlo").write_text(lowered_model(model)[0].as_text("hlo"))
    fault = {"adam_step": "wrong_function sqrt", "graph_network": "overwriting_scatter"}[model]
    first = located(folder, "model.hlo", "--backend", planted(fault))[0]["first"]
    assert first["op"] in fault and "nan" not in first["detail"]


def test_a_branch_is_entered_only_if_it_is_taken(tmp_path):
    lowered = jax.jit(lambda p, x: jax.lax.cond(p, small, jnp.sin, x)).lower(True, X)
    for takes_it in (True, False):
        first = optruth.locate(
            lowered, WRONG_TANH, inputs=[np.bool(takes_it), X], out=tmp_path
        ).first
        assert (first is not None) == takes_it


def test_a_fault_in_a_late_iteration(tmp_path):
    def late(x):
        return jax.lax.fori_loop(0, 6, lambda i, y: y + jnp.tanh(jnp.where(i < 4, 0, x)), x)

    first = optruth.locate(jax.jit(late).lower(X), WRONG_TANH, inputs=[X], out=tmp_path).first
    assert (first["op"], first["iterations"]) == ("tanh", [4])


def test_a_loop_that_is_wrong_only_as_a_whole(tmp_path):
    lowered = jax.jit(lambda x: jax.lax.fori_loop(0, 3, lambda _, y: y * 1.5, x)).lower(X)
    first = optruth.locate(lowered, planted("early_exit"), inputs=[X], out=tmp_path).first
    assert first["op"] == "while"
    assert command("check", first["file"], "--backend", planted("early_exit")).returncode == 1
    assert command("check", first["file"], "--backend", "xla").returncode == 0


def test_an_unknown_op_is_passed_over_and_counted(tmp_path):
    lowered = jax.jit(lambda x: jnp.tanh(jnp.linalg.cholesky(x @ x.T + jnp.eye(4)))).lower(X)
    location = optruth.locate(lowered, WRONG_TANH, inputs=[X], out=tmp_path)
    assert (location.first["op"], location.report["counts"]["unknown"]) == ("tanh", 1)
    assert "passed over, since optruth does not know them" in location.text
    with pytest.raises(optruth.Error, match="neither optruth nor the back end runs"):
        optruth.locate(lowered, "cpu", inputs=[X], out=tmp_path)


def test_a_back_end_of_single_ops_says_what_it_left_out(folder):
    rounding = jax.jit(lambda x: jax.lax.reduce_precision(small(x), 5, 3) * x)
    (folder / "model.mlir").write_text(rounding.lower(X).as_text())
    report, text = located(folder, "model.mlir", "--backend", "torch")
    assert (
        report["first"] is None and min(report["counts"][key] for key in ("right", "declined")) > 0
    )
    assert "not run by the back end" in text and "Fusion was not checked" in text


def dump(folder, **values):
    (folder / "values").mkdir(exist_ok=True)
    for name, value in values.items():
        np.save(folder / "values" / f"{name}.npy", value)


def test_dumped_values(folder):
    arguments = "small.mlir", "--inputs", "x.npz", "--values", "values"
    total = np.tanh(X * X) + X
    dump(folder, square=X * X, sum=total, again=np.tanh(total), stray=X)
    report, text = located(folder, *arguments)
    assert report["first"] is None and report["counts"]["not_dumped"] == 1
    assert "stray.npy" in text

    # What follows a wrong value is judged on that, and so is right.
    dump(folder, sum=total * 1.001, again=np.tanh(total * 1.001))
    report, _ = located(folder, *arguments)
    assert [each["name"] for each in report["first"]["group"]] == ["bent", "sum"]
    assert report["later"] == []
    assert command("check", report["first"]["file"], cwd=folder).returncode == 0

    dump(folder, x=X)
    assert located(folder, "small.mlir", "--values", "values")[0]["first"]["name"] == "sum"

    dump(folder, sum=total[0])
    assert "but the instruction gives f32[4,8]" in command("locate", *arguments, cwd=folder).stderr


def test_dumped_values_of_a_loop(folder):
    text = (
        jax.jit(lambda x: jax.lax.fori_loop(0, 3, lambda _, y: jnp.sin(y), x))
        .lower(X)
        .as_text("hlo")
    )
    (folder / "loop.hlo").write_text(text)
    name = next(line.split("=")[0].split()[-1] for line in text.splitlines() if " sine(" in line)
    dump(folder, **{f"{name}@0": np.sin(X), f"{name}@1": np.sin(X), f"{name}@2": np.sin(np.sin(X))})
    first = located(folder, "loop.hlo", "--inputs", "x.npz", "--values", "values")[0]["first"]
    assert (first["op"], first["iterations"]) == ("sine", [1])


def test_a_dump_folder(folder):
    (folder / "dump").mkdir()
    for number, function in enumerate((jnp.negative, small)):
        lowered = jax.jit(function).lower(X)
        stem = folder / f"dump/module_000{number}.jit_{function.__name__}"
        stem.with_name(stem.name + ".before_optimizations.txt").write_text(lowered.as_text("hlo"))
        stem.with_name(stem.name + ".cpu_after_optimizations.txt").write_text(
            lowered.compile().as_text()
        )
    assert located(folder, "dump", "--backend", WRONG_TANH)[0]["first"]["op"] == "tanh"
    assert (
        located(folder, "dump", "--backend", WRONG_TANH, "--function", "negative")[0]["first"]
        is None
    )


def test_the_forms_that_python_reads(folder):
    exported = jax.export.export(jax.jit(small))(X)
    (folder / "model.jax").write_bytes(exported.serialize())
    (folder / "portable.mlirbc").write_bytes(exported.mlir_module_serialized)
    with open(folder / "plain.mlirbc", "wb") as file:
        jax.jit(small).lower(X).compiler_ir().operation.write_bytecode(file)
    torch.export.save(
        torch.export.export(torch.nn.Tanh(), (torch.from_numpy(X),)), folder / "m.pt2"
    )
    for name in ("model.jax", "portable.mlirbc", "plain.mlirbc", "m.pt2"):
        assert optruth.locate(folder / name, WRONG_TANH, out=folder / "out").first["op"] == "tanh"
        assert command("locate", name, "--backend", "xla", cwd=folder).returncode == 2
    python = [sys.executable, "-m", "optruth", "locate", "model.jax", "--backend", WRONG_TANH]
    done = subprocess.run(python, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 1 and "The first wrong op is tanh" in done.stdout


def test_large_tensors_travel_as_files(folder, monkeypatch):
    (folder / "mine.py").write_text(NEGATING)
    (folder / "tmp").mkdir()
    monkeypatch.setenv("TMPDIR", str(folder / "tmp"))
    (folder / "big.hlo").write_text("x = f32[300000] parameter(0)\nROOT y = f32[300000] negate(x)")
    for files in ("input0", ""):
        backend = f"exec:{sys.executable} mine.py {files}"
        assert located(folder, "big.hlo", "--backend", backend)[0]["counts"]["right"] == 1
    assert list((folder / "tmp").iterdir()) == []


@pytest.mark.parametrize(
    "file, words", [("../../x.npz", "is not in the request's folder"), ("absent", "cannot read")]
)
def test_a_reply_names_only_a_file_that_is_in_its_folder(file, words, folder, monkeypatch):
    greeting = {"protocol": 1, "name": "mine", "reads": ["hlo"], "files": True}
    reply = {"id": 1, "outputs": [{"dtype": "f32", "shape": [300000], "file": file}]}
    (folder / "mine.sh").write_text(
        f"echo '{json.dumps(greeting)}'; read -r line; echo '{json.dumps(reply)}'"
    )
    (folder / "big.hlo").write_text("ROOT y = f32[300000] iota(), iota_dimension=0")
    (folder / "tmp").mkdir()
    monkeypatch.setenv("TMPDIR", str(folder / "tmp"))
    assert words in command("run", "big.hlo", "--backend", "exec:sh mine.sh", cwd=folder).stderr


@pytest.mark.parametrize(
    "arguments, words",
    [
        (["model.onnx", "--backend", "cpu"], "this is an ONNX model"),
        (["model.bin", "--backend", "cpu"], "this is an ONNX model"),
        (["small.mlir"], "give --backend, or --values"),
        (["small.mlir", "--values", "."], "--values needs the device's own --inputs"),
        (["small.mlir", "--inputs", "x.npz", "--values", "."], "no op could be judged"),
        (["small.mlir", "--backend", "cpu", "--json", "small.mlir"], "would destroy it"),
    ],
)
def test_bad_input_is_named(arguments, words, folder):
    import onnx

    for name in ("model.onnx", "model.bin"):
        model = onnx.helper.make_model(onnx.helper.make_graph([], "empty", [], []))
        (folder / name).write_bytes(model.SerializeToString())
    done = command("locate", *arguments, cwd=folder)
    assert done.returncode == 2 and words in done.stderr
