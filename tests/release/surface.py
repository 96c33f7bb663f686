"""What a release shows to programs, as data.

When a release is made, `python surface.py PROGRAM FOLDER` writes its FOLDER/surface.json.
"""

import hashlib
import inspect
import json
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path


def run(program, *arguments):
    return subprocess.run([program, *map(str, arguments)], capture_output=True, text=True)


def python_backend(script, *arguments):
    return "exec:" + shlex.join(map(str, [sys.executable, script, *arguments]))


def flags(program):
    commands = re.findall(r"^  (\w+)", run(program, "-h").stdout.partition("Subcommands:")[2], re.M)
    return {
        f"{command} {flag}"
        for command in commands
        for names in re.findall(r"^  (-\S+)", run(program, command, "-h").stdout, re.M)
        for flag in names.split(",")
    }


def ops(program):
    """Each op, each attribute with its default, and each rule id."""
    found = set()
    names = re.findall(r"^(\S+) +\d", run(program, "ops").stdout, re.M)
    for text in re.split(r"\n(?=\S)", run(program, "ops", *names).stdout):
        name = text.partition(":")[0]
        found |= {name, *re.findall(r"^  \[(\S+)\]", text, re.M)}
        found |= {f"{name}: {line}" for line in re.findall(r"^  (\w+ = .*)", text, re.M)}
    return found


def key_paths(value, path):
    if isinstance(value, dict):
        return {p for key, item in value.items() for p in key_paths(item, f"{path}.{key}")}
    if isinstance(value, list):
        return {f"{path}: list", *(p for item in value for p in key_paths(item, f"{path}[]"))}
    return {f"{path}: {type(value).__name__}"}


def json_keys(program, release, scratch):
    backend = ["--backend", python_backend(release / "backend.py", "faulty")]
    report = scratch / "report.json"
    run(program, "check", release / "stored", "--json", report, *backend)
    keys = key_paths(json.loads(report.read_text()), "check")
    fuzz = "fuzz --op reverse --seed 1 --cases 200".split()
    run(program, *fuzz, "--out", scratch / "findings", "--json", report, *backend)
    return keys | key_paths(json.loads(report.read_text()), "fuzz")


def digest(data):
    return hashlib.sha256(data).hexdigest()[:12]


def stored_tensors(program, release, scratch):
    """The inputs and results of every stored case."""
    folder = scratch / "exported"
    run(program, "export", release / "stored", "--output", folder)
    return {
        f"{case.relative_to(folder)} "
        + digest(b"".join(path.read_bytes() for path in sorted(case.glob("*/*.npy"))))
        for case in folder.glob("*/*")
    }


def requests(program, release, scratch):
    """What a back end is sent for the stored cases, but for the program text, which may change."""
    log = scratch / "requests"
    backend = python_backend(release / "recording_backend.py", log, "unsupported")
    run(program, "check", release / "stored", "--backend", backend)
    found = set()
    for line in log.read_text().splitlines():
        request = json.loads(line)
        known = [key for key in ("id", "op", "attrs", "hlo", "stablehlo") if key in request]
        attributes = json.dumps(request.get("attrs"), sort_keys=True, separators=(",", ":"))
        inputs = [(each["dtype"], each["shape"], each["data"]) for each in request["inputs"]]
        found.add(
            f"{','.join(known)} {request.get('op')} {attributes} {digest(repr(inputs).encode())}"
        )
    return found


def python_objects():
    import optruth
    import optruth.torch

    modules = [optruth, optruth.nd4j, optruth.reference, optruth.reference.nd4j, optruth.torch]
    return {
        f"{m.__name__}.{name}": getattr(m, name)
        for m in modules
        for name in dir(m)
        if name[0] != "_"
    }


def python_parameters():
    """Each one's name, and its place if it may be given by position."""
    found = set()
    for name, function in python_objects().items():
        if not inspect.isroutine(function):
            continue
        for place, each in enumerate(inspect.signature(function).parameters.values()):
            if each.kind in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD):
                found.add(f"{name} {place}: {each.name}")
            if each.kind in (each.KEYWORD_ONLY, each.POSITIONAL_OR_KEYWORD):
                found.add(f"{name} {each.name}=")
    return found


def surface(program, release):
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        return {
            "flags": flags(program),
            "ops": ops(program),
            "json_keys": json_keys(program, release, scratch),
            "stored_tensors": stored_tensors(program, release, scratch),
            "requests": requests(program, release, scratch),
            "python_names": set(python_objects()),
            "python_parameters": python_parameters(),
        }


if __name__ == "__main__":
    release = Path(sys.argv[2]).resolve()
    parts = {part: sorted(found) for part, found in surface(sys.argv[1], release).items()}
    (release / "surface.json").write_text(json.dumps(parts, indent=0) + "\n")
