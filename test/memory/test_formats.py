import shutil
import signal
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from support.memories import mode, run_python, sql, texts
from support.transcripts import forms_in

from grounded_lang_ros import Learner
from grounded_lang_ros.memory import Memory, back_up, merge
from grounded_lang_ros.memory.formats import FORMAT_VERSION
from grounded_lang_ros.sources.datasets.descriptions import Line
from grounded_lang_ros.sources.datasets.importing import import_lines

FIXTURES = Path(__file__).parent / "formats"
FORMAT_1 = (FIXTURES / "1.db").read_bytes()


@pytest.fixture
def old(tmp_path):
    (path := tmp_path / "old.db").write_bytes(FORMAT_1)
    path.chmod(0o644)
    return path


def columns(path):
    with closing(sqlite3.connect(path)) as database:
        query = "SELECT t.name, c.name, c.type FROM sqlite_master t, pragma_table_info(t.name) c ORDER BY t.name, c.cid"
        return database.execute(query).fetchall()


def add_in_format_1(path, object_id, said, language, prompted=False):
    with closing(sqlite3.connect(path)) as database, database:
        rows = [(object_id, text, language, prompted) for text in said]
        database.executemany("INSERT INTO descriptions VALUES (NULL, ?, ?, ?, '', 1.0, ?, '[]', '')", rows)


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_memory_of_every_format_opens_whole(version, tmp_path, path):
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
    assert columns(learner.memory.path) == columns(path)


def test_migrating_keeps_the_old_file_says_so_and_makes_both_private(old, caplog):
    Memory(old).close()
    kept = old.with_name("old.db.format1")
    assert kept.read_bytes() == FORMAT_1
    assert str(kept) in caplog.text
    assert mode(old) == mode(kept) == 0o600


def test_migrating_never_writes_over_an_earlier_copy(old):
    old.with_name("old.db.format1").write_text("another memory")
    Memory(old).close()
    assert old.with_name("old.db.format1").read_text() == "another memory"
    assert old.with_name("old.db.format1-2").read_bytes() == FORMAT_1


def test_the_id_of_a_description_forgotten_before_the_migration_is_not_given_again(old):
    sql(old, "DELETE FROM descriptions WHERE id = 4")
    with Learner(old) as learner:
        assert learner.tell("cube", "a block") > 4


def test_reading_or_backing_up_an_old_memory_leaves_it_as_it_is(old, tmp_path):
    with Memory(old, snapshot=True) as memory:
        assert len(memory.descriptions()) == 4
    back_up(old, tmp_path / "copy.db")
    assert old.read_bytes() == FORMAT_1
    assert columns(tmp_path / "copy.db") == columns(old)


def test_a_migrated_memory_knows_its_old_backup_and_its_old_export(old):
    with Learner(old) as learner, Memory(old.with_name("old.db.format1"), snapshot=True) as backup:
        assert merge(backup, into=learner.memory) == (0, 0)
        lines = [Line(d.object_id, d.text, d.language, d.speaker) for d in learner.descriptions.values()]
        assert import_lines(learner, learner.memory.views_by_object(), lines).descriptions == 0


@pytest.mark.parametrize("moment", ["copy", "UPDATE views", "ADD uid", "UPDATE descriptions", "COMMIT"])
def test_a_kill_in_the_middle_of_a_migration_loses_nothing(old, tmp_path, moment):
    script = """
import os, sqlite3, sys
from grounded_lang_ros.memory import Memory
path, moment, connect = sys.argv[1], sys.argv[2], sqlite3.connect
def die(*_):
    os.kill(os.getpid(), 9)
def watched(*arguments, **options):
    database = connect(*arguments, **options)
    database.execute("PRAGMA cache_size = 1")  # so that changes reach the file, as a large memory's do
    database.set_trace_callback(lambda statement: moment in statement and die())
    return database
sqlite3.connect = watched
if moment == "copy":
    os.fsync = die
Memory(path)
"""
    run_python(script, old, moment, status=-signal.SIGKILL)
    assert texts(old) == texts(shutil.copy(FIXTURES / f"{FORMAT_VERSION}.db", tmp_path))
    assert {path.name for path in tmp_path.glob("*old*")} == {"old.db", "old.db.lock", "old.db.format1"}
    assert old.with_name("old.db.format1").read_bytes() == FORMAT_1


@pytest.mark.parametrize(
    ("language", "affirm", "deny", "words"),
    [
        ("en", "this is {}", "this is not {}", "red can orange light small open striped top back left nice robot"),
        ("es", "esto es {}", "esto no es {}", "rojo claro sobre medio bajo grande té"),
        ("fr", "c'est {}", "ce n'est pas {}", "rouge or montre petit demi haut"),
        ("hi", "यह {} है", "यह {} नहीं है", "लाल आम बड़ा आधा बस peela"),
    ],
    ids=["en", "es", "fr", "hi"],
)
def test_an_old_memorys_answers_to_questions_still_affirm_and_deny(old, language, affirm, deny, words):
    """Format 1 kept a yes or a no only as one of these sentences."""
    for name, template in (("cube", affirm), ("ball", deny)):
        add_in_format_1(old, name, map(template.format, words.split()), language, prompted=True)
    with Learner(old) as learner:
        mentions = learner.trained().mentions
    expected = [{word} for word in words.split()]
    assert forms_in(mentions)[4:] == expected + [set()] * len(expected)
    assert forms_in(mentions, "denied")[4:] == [set()] * len(expected) + expected


def test_an_old_memorys_lessons_are_read_anew_and_keep_only_what_was_true(old):
    lessons = {
        "the crimson block": {"crimson", "block"},
        "I see a dice": {"dice"},
        "on the table there is a brick": {"brick"},
        "a black, sorry, scarlet toy": {"scarlet", "toy"},
        "this one is square and that one is green": {"square"},
        "[BLANK_AUDIO]": set(),
        "scratch that": set(),
        "good robot": set(),
    }
    add_in_format_1(old, "cube", lessons, "en")
    with Learner(old) as learner:
        assert dict(zip(lessons, forms_in(learner.trained().mentions)[4:], strict=True)) == lessons
