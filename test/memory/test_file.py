import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from support.things import LESSON, beliefs, teach, view_of

from grounded_lang_ros import Learner, View
from grounded_lang_ros.errors import MemoryFileError
from grounded_lang_ros.features import make_features
from grounded_lang_ros.memory import Memory, back_up, merge
from grounded_lang_ros.memory.file import FORMAT_VERSION
from grounded_lang_ros.memory.packing import pack, unpack

FIXTURES = Path(__file__).parent / "formats"


@pytest.fixture
def path(tmp_path):
    with Learner(tmp_path / "memory.db") as learner:
        teach(learner)
    return tmp_path / "memory.db"


def sql(path, script):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)


def test_a_reopened_memory_gives_the_same_answers(path):
    with Learner(path) as reopened, Learner() as fresh:
        teach(fresh)
        assert beliefs(reopened) == beliefs(fresh) != {}


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_memory_of_every_format_opens_whole(version, tmp_path):
    with Learner(shutil.copy(FIXTURES / f"{version}.db", tmp_path)) as learner:
        said = [
            (d.object_id, d.text, d.language, d.speaker, d.prompted, d.struck) for d in learner.descriptions.values()
        ]
        assert said == [
            ("cube", "this is a shiny red cube", "en", "first", False, {"shiny"}),
            ("ball", "una pelota azul", "es", "second", False, set()),
            ("banana", "यह पीला केला है", "hi", "", False, set()),
            ("ball", "this is not red", "en", "", True, set()),
        ]
        views = learner.memory.views_by_object()
        assert {name: [(v.color is not None, v.depth is not None) for v in views[name]] for name in views} == {
            "cube": [(True, True), (False, True)],
            "ball": [(True, True)],
            "banana": [(True, False)],
        }
        assert learner.ask(views["cube"][0], "is this red?").verdict == "yes"
        assert learner.ask(views["ball"][0], "is this red?").verdict == "no"
        assert learner.ask(views["banana"][0], "पीला").verdict == "yes"
        assert learner.ask(views["cube"][0], "shiny").untaught == ("shiny",)


def test_features_are_computed_again_when_their_definition_changes(path):
    with Learner(path) as learner:
        before = beliefs(learner)
    sql(path, "UPDATE features SET version = 'older', vector = zeroblob(length(vector))")
    with Learner(path) as learner:
        assert beliefs(learner) == before
        assert len(learner.memory.cached_features(make_features("builtin").version)) == len(LESSON)


def test_a_large_view_keeps_its_features_through_storage():
    rng = np.random.default_rng(0)
    view = View(color=rng.integers(0, 255, (500, 300, 3), np.uint8), mask=rng.random((500, 300)) < 0.9)
    features = make_features("builtin")
    stored = features(unpack(pack(view)))
    assert all(np.array_equal(vector, stored[name]) for name, vector in features(view).items())


def cut_in_half(path):
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])


def scribble(path):
    path.write_bytes(path.read_bytes()[:4096] + b"\xa5" * 12288 + path.read_bytes()[16384:])


def other_database(path):
    path.unlink()
    sql(path, "CREATE TABLE recipes (name)")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (cut_in_half, "damaged"),
        (scribble, "damaged"),
        (lambda path: path.write_text("my notes, not a memory\n" * 20), "not a memory"),
        (lambda path: path.write_text("x"), "not a grounded_lang_ros memory"),
        (other_database, "not a grounded_lang_ros memory"),
        (lambda path: sql(path, "PRAGMA user_version = 99"), "newer release"),
        (lambda path: sql(path, "CREATE TRIGGER t AFTER INSERT ON views BEGIN DELETE FROM views; END"), "triggers"),
    ],
)
def test_a_file_that_cannot_be_used_is_refused_and_left_as_it_was(path, spoil, cause):
    spoil(path)
    before = path.read_bytes()
    for _ in range(2):  # the first refusal must not leave it locked
        with pytest.raises(MemoryFileError, match=cause):
            Learner(path)
    assert path.read_bytes() == before


def test_a_second_learner_is_refused_until_the_first_closes(path, tmp_path):
    (tmp_path / "link.db").symlink_to(path)
    with Learner(path) as first:
        for name in (path, tmp_path / "link.db"):
            with pytest.raises(MemoryFileError, match="in use by another learner"):
                Learner(name)
        first.tell("red cube", "a block")
    with Learner(path) as second:
        assert len(second.descriptions) == len(LESSON) + 1


def run_python(script, *arguments):
    done = subprocess.run([sys.executable, "-c", script, *map(str, arguments)], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_a_read_only_folder_is_refused(path):
    script = """
import os, sys
from grounded_lang_ros.errors import MemoryFileError
from grounded_lang_ros.memory import Memory
if os.geteuid() == 0:  # root may write anywhere
    os.setuid(65534)
try:
    Memory(sys.argv[1])
except MemoryFileError as error:
    print(error)
"""
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(shutil.copy(path, folder))
        Path(folder).chmod(0o555)
        assert "read-only" in run_python(script, copy)
        assert copy.read_bytes() == path.read_bytes()


def test_a_full_disk_refuses_the_sentence_and_loses_nothing(path):
    script = """
import os, resource, signal, sys
from grounded_lang_ros import Learner
from grounded_lang_ros.errors import MemoryFileError
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
learner, limits = Learner(sys.argv[1]), resource.getrlimit(resource.RLIMIT_FSIZE)
resource.setrlimit(resource.RLIMIT_FSIZE, (os.path.getsize(sys.argv[1]), limits[1]))
try:
    for _ in range(1000):
        learner.tell("red cube", "a big block " * 20)
except MemoryFileError as error:
    print(error)
resource.setrlimit(resource.RLIMIT_FSIZE, limits)
learner.tell("red cube", "a toy")
print(len(learner.descriptions))
"""
    message, count = run_python(script, path).splitlines()
    assert "full" in message
    with Learner(path) as learner:
        assert len(learner.descriptions) == int(count) > len(LESSON)
        assert list(learner.descriptions.values())[-1].text == "a toy"


def test_forgetting_an_object_removes_its_pictures_and_sentences_from_the_file(path):
    packed = pack(view_of("yellow", "banana"))
    traces = [png[start : start + 40] for png in (packed.color_png, packed.depth_png) for start in (100, 600)]
    assert any(trace in path.read_bytes() for trace in traces)
    with Learner(path) as learner:
        learner.forget(object_id="yellow banana")
        content = b"".join(file.read_bytes() for file in path.parent.iterdir())
    assert not any(trace in content for trace in [*traces, b"banana"])


def test_a_memory_in_use_can_be_backed_up_but_never_over_a_file(path, tmp_path):
    with Learner(path) as learner:
        back_up(path, tmp_path / "copy.db")
        with Learner(tmp_path / "copy.db") as copy:
            assert beliefs(copy) == beliefs(learner)
        with pytest.raises(MemoryFileError, match="already exists"):
            back_up(path, tmp_path / "copy.db")


def test_merging_keeps_two_objects_of_one_name_apart_and_merging_again_adds_nothing(tmp_path):
    for name, color, shape in (("ours", "red", "cube"), ("theirs", "blue", "ball")):
        with Learner(tmp_path / name) as learner:
            learner.show("thing1", view_of(color, shape))
            learner.tell("thing1", f"a {color} {shape}")
    with Memory.snapshot(tmp_path / "theirs") as theirs, closing(Memory(tmp_path / "ours")) as ours:
        assert merge(theirs, into=ours) == (1, 1)
        assert merge(theirs, into=ours) == (0, 0)
    with Learner(tmp_path / "ours") as learner:
        assert len(learner.objects) == 2
        assert learner.ask(view_of("blue", "ball"), "blue").verdict == "yes"
        assert learner.ask(view_of("red", "cube"), "blue").verdict == "no"
