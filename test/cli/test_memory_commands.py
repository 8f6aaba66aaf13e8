import csv
import io
import os
import re
import resource
import shutil
import signal
import subprocess
from pathlib import Path

import pytest
from support.memories import COMMAND, kill_while_writing, mode, texts
from support.things import LESSON, beliefs, teach

from grounded_lang_ros import Learner


def test_identical_lines_count_but_the_same_file_again_adds_nothing(run, folder):
    assert "2 objects, 2 views and 3 descriptions" in run("learn", folder, "--memory", "m.db")
    assert "0 objects, 0 views and 0 descriptions" in run("learn", folder, "--memory", "m.db")
    copy = shutil.copy(folder / "descriptions.csv", "renamed.csv")
    assert "and 0 descriptions" in run("learn", folder, "--memory", "m.db", "--descriptions", copy)


def test_an_extended_file_adds_its_new_lines_and_a_known_line_is_reported(run, folder, tmp_path):
    run("learn", folder, "--memory", "m.db")
    with (folder / "descriptions.csv").open("a") as file:
        file.write("ball,a toy\ngiraffe,a giraffe\n")
    output = run("learn", folder, "--memory", "m.db")
    assert "and 1 descriptions" in output
    assert "no views" in output and "giraffe" in output
    (tmp_path / "others.csv").write_text("object,text\nball,a blue ball\n")
    assert "1 descriptions were there already" in run(
        "learn", folder, "--memory", "m.db", "--descriptions", "others.csv"
    )
    (tmp_path / "others.csv").write_text("object,text,speaker\nball,a blue ball,Ana\n")
    assert "and 1 descriptions" in run("learn", folder, "--memory", "m.db", "--descriptions", "others.csv")


def test_one_text_in_two_languages_is_two_descriptions(run, folder):
    (folder / "descriptions.csv").write_text("object,text\ncube,lego\n")
    for language in ("en", "es"):
        assert "and 1 descriptions" in run("learn", folder, "--memory", "m.db", "--language", language)


def test_an_export_adds_nothing_to_its_memory_after_more_was_taught(run):
    with Learner("m.db") as learner:
        teach(learner)
        run("export", "out", "--memory", "m.db")
        learner.tell("red cube", "a block")
    assert "0 objects, 0 views and 0 descriptions" in run("learn", "out", "--memory", "m.db")
    run("learn", "out", "--memory", "other.db")
    assert "Added 0 views and 1 descriptions" in run("merge", "m.db", "--memory", "other.db")


def test_an_edited_row_of_an_export_is_added_and_its_old_form_is_reported(run):
    with Learner("m.db") as learner:
        teach(learner)
    run("export", "out", "--memory", "m.db")
    table = Path("out/descriptions.csv")
    table.write_bytes(table.read_bytes().replace(b"a yellow banana", b"a ripe banana"))
    assert "1 earlier descriptions" in run("learn", "out", "--memory", "m.db")
    assert texts("m.db")[len(LESSON) :] == ["this is a ripe banana"]


def test_one_data_set_learned_on_two_robots_does_not_double_when_they_merge(run, folder):
    for memory in ("a.db", "b.db"):
        run("learn", folder, "--memory", memory)
    assert "Added 0 views and 0 descriptions" in run("merge", "b.db", "--memory", "a.db")


def test_an_edited_line_is_added_and_its_old_form_is_reported(run, folder):
    run("learn", folder, "--memory", "m.db")
    table = folder / "descriptions.csv"
    table.write_text(table.read_text().replace("blue", "navy"))
    assert "1 earlier descriptions" in run("learn", folder, "--memory", "m.db")
    assert texts("m.db")[-2:] == ["a blue ball", "a navy ball"]


@pytest.mark.parametrize("command", ["evaluate", "report"])
def test_results_are_never_written_over_a_memory(run, folder, command):
    run("learn", folder, "--memory", "m.db")
    assert "m.db exists" in run(command, folder, "-o", "m.db", status=1)
    assert len(texts("m.db")) == 3


def test_a_failed_import_names_the_line_and_changes_nothing(run, folder, tmp_path):
    run("learn", folder, "--memory", "m.db")
    (tmp_path / "more.csv").write_text(f"object,text\nball,a toy\ncube,{'long ' * 5000}\n")
    output = run("learn", folder, "--memory", "m.db", "--descriptions", "more.csv", status=1)
    assert "more.csv" in output and "3" in output
    assert texts("m.db") == ["a red cube", "a red cube", "a blue ball"]


def test_a_memory_in_use_exports_to_a_folder_that_teaches_the_same(run):
    with Learner("m.db") as learner:
        teach(learner)
        learner.tell("red cube", "=HYPERLINK(1) shiny", speaker="@visitor")
        learner.forget(word="shiny")
        run("export", "out", "--memory", "m.db")
        expected = beliefs(learner)
    cells = [
        cell for row in csv.reader(io.StringIO(Path("out/descriptions.csv").read_text("utf-8-sig"))) for cell in row
    ]
    assert not any(cell.startswith(("=", "@")) for cell in cells)
    run("learn", "out", "--memory", "again.db")
    assert texts("again.db") == texts("m.db")
    with Learner("again.db") as again:
        assert beliefs(again) == expected
    assert "0 objects, 0 views and 0 descriptions" in run("learn", "out", "--memory", "m.db")


def test_two_memories_merge_into_what_one_robot_would_have_learned(run):
    with Learner("a.db") as first, Learner("b.db") as second, Learner() as both:
        teach(first, LESSON[:2])
        teach(second, LESSON[2:])
        teach(both)
        run("merge", "a.db", "b.db", "--memory", "merged.db")
        with Learner("merged.db") as merged:
            assert beliefs(merged) == beliefs(both)


def test_words_and_forget_work_on_a_file(run, folder):
    run("learn", folder, "--memory", "m.db")
    run("backup", "before.db", "--memory", "m.db")
    run("forget", "--object", "ball", "--memory", "m.db")
    assert "No description" in run("forget", "--word", "ball", "--memory", "m.db", status=1)
    assert "blue" in run("words", "--memory", "before.db")
    assert {row["word"] for row in csv.DictReader(io.StringIO(run("words", "--memory", "m.db", "--csv")))} == {
        "red",
        "cube",
    }


@pytest.mark.parametrize("command", [["words"], ["forget", "--word", "red"], ["export", "out"], ["backup", "copy.db"]])
def test_a_mistyped_memory_is_not_created(run, tmp_path, command):
    assert "no memory at" in run(*command, "--memory", "typo.db", status=1)
    assert list(tmp_path.iterdir()) == []


def test_an_option_that_does_not_apply_is_refused(run, folder):
    assert "--set does not apply" in run("learn", folder, "--memory", "m.db", "--set", "max_views=2", status=1)
    Path("lesson.mcap").touch()
    assert "does not apply" in run("learn", "lesson.mcap", "--memory", "m.db", "--descriptions", "a.csv", status=1)
    assert "no effect" in run("learn", "lesson.mcap", "--memory", "m.db", "--set", "method=paper", status=1)


@pytest.mark.parametrize("folder_exists", [False, True])
def test_backups_and_exports_are_private(run, folder, folder_exists):
    run("learn", folder, "--memory", "m.db")
    if folder_exists:
        Path("out").mkdir()
    run("backup", "copy.db", "--memory", "m.db")
    run("export", "out", "--memory", "m.db")
    written = [Path("m.db"), Path("copy.db"), *Path("out").rglob("*")]
    assert len(written) > 10 and {mode(path) for path in written} == {0o600, 0o700}


def test_restore_replaces_a_memory_that_was_killed_in_the_middle_of_a_write(run, folder):
    run("learn", folder, "--memory", "m.db")
    run("backup", "copy.db", "--memory", "m.db")
    with Learner("m.db") as learner:
        teach(learner)
    kill_while_writing("m.db")
    assert "m.db.replaced" in run("restore", "copy.db", "--memory", "m.db")
    assert texts("m.db") == texts("copy.db")
    assert len(texts("m.db.replaced")) == 3 + len(LESSON)


@pytest.mark.parametrize(
    ("backup", "cause"), [("notes.txt", "not a memory"), ("typo.db", "no memory at"), ("m.db", "the memory itself")]
)
def test_restore_refuses_what_is_no_backup_and_changes_nothing(run, folder, backup, cause):
    run("learn", folder, "--memory", "m.db")
    Path("notes.txt").write_text("my notes\n" * 50)
    before = sorted(Path().iterdir()), Path("m.db").read_bytes()
    assert cause in run("restore", backup, "--memory", "m.db", status=1)
    assert (sorted(Path().iterdir()), Path("m.db").read_bytes()) == before


def test_restore_waits_for_the_robot_to_be_stopped(run, folder):
    run("learn", folder, "--memory", "copy.db")
    with Learner("m.db"):
        assert "in use" in run("restore", "copy.db", "--memory", "m.db", status=1)


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP, signal.SIGKILL])
def test_an_export_that_is_ended_leaves_no_copy_behind(tmp_path, large_memory, number):
    (temporary := tmp_path / "tmp").mkdir()
    command = [*COMMAND, "export", tmp_path / "out", "--memory", large_memory]
    with subprocess.Popen(command, env=os.environ | {"TMPDIR": str(temporary)}) as export:
        while not any(tmp_path.glob("out/*")):
            assert export.poll() is None
        export.send_signal(number)
    assert export.returncode != 0
    assert list(temporary.iterdir()) == []
    assert not any(tmp_path.glob("out/descriptions.csv" if number == signal.SIGKILL else "out/*"))


@pytest.mark.parametrize(
    ("arguments", "blamed"),
    [
        (["backup", "copy.db", "--memory", "{}"], "cannot write copy.db"),
        (["restore", "{}", "--memory", "copy.db"], "cannot write .*copy.db"),
        (["merge", "{}", "--memory", "copy.db"], "temporary folder"),
    ],
)
def test_a_full_disk_is_not_blamed_on_the_file_that_is_read(tmp_path, large_memory, arguments, blamed):
    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    command = [*COMMAND, *(argument.format(large_memory) for argument in arguments)]
    done = subprocess.run(command, cwd=tmp_path, preexec_fn=fill_disk, capture_output=True, text=True)
    assert re.search(f"{blamed}.*full", done.stderr) and "cannot use the memory" not in done.stderr
    assert {path.name for path in tmp_path.iterdir()} <= {"copy.db.lock"}
