"""What an import does, and says when it fails."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from grounded_lang_ros.extras import missing_extra
from grounded_lang_ros.threads import POOL_VARIABLES


def python(code, folder):
    """Run `code` with `folder` ahead of the installed packages, and no thread pool chosen."""
    environment = {name: value for name, value in os.environ.items() if name not in POOL_VARIABLES}
    command = [sys.executable, "-B", "-c", code]
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, timeout=300)


@pytest.mark.parametrize(
    "statement",
    ["from grounded_lang_ros.perception import Tracker", "from grounded_lang_ros import find_objects"],
)
def test_a_dependency_that_fails_to_import_is_shown_as_the_cause(tmp_path, statement):
    (tmp_path / "numba.py").write_text("import os\nos.Tracer\n")
    printed = python(statement, tmp_path).stderr
    assert "numba.py" in printed
    assert "has no attribute 'Tracer'" in printed.splitlines()[-1]


def test_a_node_that_is_stopped_while_it_imports_ends_quietly(tmp_path):
    (tmp_path / "cv2.py").write_text("import signal\nsignal.raise_signal(signal.SIGINT)\nraise SystemExit('went on')")
    done = python("from grounded_lang_ros.nodes import start; start('capture.node')", tmp_path)
    assert (done.returncode, done.stderr) == (0, "")


def test_a_client_leaves_the_thread_pools_of_its_program_alone(tmp_path):
    done = python("import os, grounded_lang_ros.nodes.client; print(*os.environ)", tmp_path)
    assert done.returncode == 0, done.stderr
    assert not set(done.stdout.split()) & set(POOL_VARIABLES)


def test_the_launch_file_needs_only_the_systems_python_and_changes_no_variable(tmp_path):
    code = """
import os, sys, yaml
variables, modules = dict(os.environ), set(sys.modules)
import grounded_lang_ros.nodes.bringup.launching
print(*{name.partition(".")[0] for name in set(sys.modules) - modules} - sys.stdlib_module_names)
print(dict(os.environ) == variables)
"""
    assert python(code, tmp_path).stdout.splitlines() == ["grounded_lang_ros", "True"]


def test_without_gensim_only_the_paragraph_vectors_are_refused(tmp_path):
    (tmp_path / "gensim.py").write_text("raise ModuleNotFoundError(\"No module named 'gensim'\")")
    code = """
from grounded_lang_ros import GroundedLangError, Learner
for method in ("default", "random", "all", "paper", "thesis"):
    try:
        with Learner(method=method) as learner:
            print(method, learner.words())
    except GroundedLangError as error:
        print(method, error)
"""
    done = python(code, tmp_path)
    assert done.returncode == 0, done.stderr
    assert [line.split()[0] for line in done.stdout.splitlines() if "need gensim" in line] == ["paper", "thesis"]


def test_without_its_extra_only_the_prior_is_refused(tmp_path):
    for package in ("huggingface_hub", "onnx", "onnxruntime", "safetensors", "sentencepiece"):
        (tmp_path / f"{package}.py").write_text("raise ModuleNotFoundError('it is not installed')")
    code = """
import sys, grounded_lang_ros.nodes.learner.node
from grounded_lang_ros import Learner
print(Learner().words(), "grounded_lang_ros.prior.knowledge" in sys.modules)
Learner(prior=True)
"""
    done = python(code, tmp_path)
    assert done.stdout == "[] False\n", done.stderr
    assert "SettingError: the extra `prior` is needed" in done.stderr.splitlines()[-1]


@pytest.mark.parametrize(("extra", "package"), [("clouds", "open3d"), ("pretrained", "torch"), ("prior", "onnx")])
def test_a_missing_extra_is_installed_from_a_file_of_this_installation(extra, package):
    message = str(missing_extra(extra, "this", ImportError("libGL.so.1 is missing")))
    assert "libGL.so.1 is missing" in message
    command = shlex.split(message.split("`")[-2])
    assert command[:4] == [sys.executable, "-m", "pip", "install"]
    assert package in Path(command[-1]).read_text()
    assert ("numpy<2" in command) == np.__version__.startswith("1.")


def test_compiled_code_is_kept_until_a_file_that_it_was_made_from_changes(tmp_path):
    package = tmp_path / "loops"
    (package / "inner").mkdir(parents=True)
    header = "from grounded_lang_ros.compiled import compiled\n"
    for name, source in {
        "__init__.py": "",
        "unrelated.py": "",
        "units.py": "SCALE = 2",
        "helper.py": header + "from . import units\n@compiled\ndef scaled(x): return x * units.SCALE",
        "inner/top.py": header + "from ..helper import scaled\n@compiled\ndef top(x): return scaled(x) + 1",
    }.items():
        (package / name).write_text(source)

    def result_and_cache_hits():
        done = python("from loops.inner.top import top; print(top(10), len(top.stats.cache_hits))", tmp_path)
        assert done.returncode == 0, done.stderr
        return tuple(map(int, done.stdout.split()))

    assert result_and_cache_hits() == (21, 0)
    (package / "unrelated.py").write_text("CHANGED = True")
    assert result_and_cache_hits() == (21, 1)
    (package / "units.py").write_text("SCALE = 3")
    assert result_and_cache_hits() == (31, 0)
    (package / "helper.py").write_text((package / "helper.py").read_text().replace("x *", "x -"))
    assert result_and_cache_hits() == (8, 0)
