import csv
import io
import shutil
from pathlib import Path

import pytest
from support.things import LESSON, beliefs, teach, view_of

from grounded_lang_ros import Learner
from grounded_lang_ros.cli.main import main
from grounded_lang_ros.sources.datasets import write_dataset


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, status=0):
        assert main(list(map(str, arguments))) == status
        captured = capsys.readouterr()
        return captured.out + captured.err

    return run


@pytest.fixture
def folder(tmp_path):
    write_dataset(tmp_path / "things", {"cube": [view_of("red", "cube")], "ball": [view_of("blue", "ball")]}, [])
    (tmp_path / "things" / "descriptions.csv").write_text(
        "object,text\ncube,a red cube\ncube,a red cube\nball,a blue ball\n"
    )
    return tmp_path / "things"


def texts(memory):
    with Learner(memory) as learner:
        return [said.text for said in learner.descriptions.values()]


def test_identical_lines_count_but_the_same_file_again_adds_nothing(run, folder):
    assert "2 objects, 2 views and 3 descriptions" in run("learn", folder, "--memory", "m.db")
    assert "0 objects, 0 views and 0 descriptions" in run("learn", folder, "--memory", "m.db")
    copy = shutil.copy(folder / "descriptions.csv", "renamed.csv")
    assert "and 0 descriptions" in run("learn", folder, "--memory", "m.db", "--descriptions", copy)


def test_an_extended_file_adds_its_new_lines_and_another_file_all_of_its_own(run, folder, tmp_path):
    run("learn", folder, "--memory", "m.db")
    with (folder / "descriptions.csv").open("a") as file:
        file.write("ball,a toy\ngiraffe,a giraffe\n")
    output = run("learn", folder, "--memory", "m.db")
    assert "and 1 descriptions" in output
    assert "no views" in output and "giraffe" in output
    (tmp_path / "others.csv").write_text("object,text\nball,a blue ball\n")
    assert "and 1 descriptions" in run("learn", folder, "--memory", "m.db", "--descriptions", "others.csv")


def test_an_edited_line_is_added_and_its_old_form_is_reported(run, folder):
    run("learn", folder, "--memory", "m.db")
    table = folder / "descriptions.csv"
    table.write_text(table.read_text().replace("blue", "navy"))
    assert "1 lines of an earlier file" in run("learn", folder, "--memory", "m.db")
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
