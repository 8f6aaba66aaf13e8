import shutil
import tempfile
from pathlib import Path

import numpy as np
import pytest
from support.memories import mode, run_python, sql
from support.things import LESSON, beliefs, teach, view_of

from grounded_lang_ros import Learner, View
from grounded_lang_ros.errors import MemoryFileError
from grounded_lang_ros.features import make_features
from grounded_lang_ros.memory.packing import pack, unpack


def test_a_reopened_memory_gives_the_same_answers(path):
    with Learner(path) as reopened, Learner() as fresh:
        teach(fresh)
        assert beliefs(reopened) == beliefs(fresh) != {}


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
        (lambda path: sql(path, """UPDATE views SET details = '{"smell": 1}'"""), "'smell'.*newer release"),
        (lambda path: sql(path, "UPDATE descriptions SET details = '{'"), "damaged"),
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


ON_A_FULL_DISK = """
import contextlib, os, resource, signal, sys
from grounded_lang_ros import Learner
from grounded_lang_ros.errors import MemoryFileError
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
learner, limits = Learner(sys.argv[1]), resource.getrlimit(resource.RLIMIT_FSIZE)
resource.setrlimit(resource.RLIMIT_FSIZE, (os.path.getsize(sys.argv[1]), limits[1]))
"""


def test_a_full_disk_refuses_the_sentence_and_loses_nothing(path):
    script = (
        ON_A_FULL_DISK
        + """
try:
    for _ in range(1000):
        learner.tell("red cube", "a big block " * 20)
except MemoryFileError as error:
    print(error)
resource.setrlimit(resource.RLIMIT_FSIZE, limits)
learner.tell("red cube", "a toy")
print(len(learner.descriptions))
"""
    )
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


def test_a_nested_batch_that_fails_is_undone_while_the_outer_one_goes_on(path):
    with Learner(path) as learner:
        with learner.batch():
            learner.tell("red cube", "a block")
            with pytest.raises(KeyError), learner.batch():
                learner.show("stranger", view_of("blue", "cube"))
                learner.tell("red cube", "a giraffe")
                learner.forget(object_id="blue ball")
                raise KeyError
            learner.tell("red cube", "a toy")
        before = beliefs(learner)
    with Learner(path) as learner:
        assert [said.text for said in learner.descriptions.values()][len(LESSON) :] == ["a block", "a toy"]
        assert len(learner.objects) == len(LESSON)
        assert beliefs(learner) == before


def test_a_batch_that_a_full_disk_undid_keeps_nothing_even_if_the_error_is_caught(path):
    script = (
        ON_A_FULL_DISK
        + """
try:
    with learner.batch():
        with contextlib.suppress(MemoryFileError):
            for _ in range(100_000):  # until SQLite's cache spills to the file
                learner.tell("red cube", "a big block " * 50)
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        learner.tell("red cube", "a toy")
except MemoryFileError as error:
    print(len(learner.descriptions), error)
"""
    )
    assert run_python(script, path).startswith(f"{len(LESSON)} cannot use")
    with Learner(path) as learner:
        assert len(learner.descriptions) == len(LESSON)


def test_a_new_memory_and_its_journal_are_private(tmp_path):
    with Learner(tmp_path / "memory.db") as learner, learner.batch():
        teach(learner, LESSON[:1])
        assert [mode(tmp_path / name) for name in ("memory.db", "memory.db-journal")] == [0o600, 0o600]
