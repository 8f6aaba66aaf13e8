import csv
import io
import json
import re
from html.parser import HTMLParser
from statistics import fmean, pstdev

import pytest
from support.blocks import BLOCKS, SPANISH, descriptions, write_blocks
from support.things import view_of

from grounded_lang_ros import View
from grounded_lang_ros.cli.main import main
from grounded_lang_ros.language.contract import Description
from grounded_lang_ros.sources.datasets.folders import write_dataset

HINDI = {"red": "लाल", "green": "हरा", "blue": "नीला", "yellow": "पीला"}


@pytest.fixture
def run(capsys):
    def run(command, *arguments, status=0):
        assert main([command, "--splits", "2", *map(str, arguments)]) == status
        return capsys.readouterr()

    return run


def write_colors(path, names):
    path.write_text("".join(f"{name},{names[color]}\n" * 12 for name, (color, _) in BLOCKS.items()), "utf-8")
    return path


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.attributes, self.text = set(), [], ""
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.text += data


def test_both_protocols_are_printed_side_by_side_with_progress(run, shared_blocks):
    printed = run("evaluate", shared_blocks)
    heading, _, default, thesis = printed.out.splitlines()[:4]
    assert "thesis protocol" in heading
    assert "every object" in heading
    assert [default.split()[:2], thesis.split()[:2]] == [["en", "default"], ["en", "thesis"]]
    assert "12/12" in printed.err


def test_json_and_csv_hold_the_same_figures_and_a_seed_fixes_them(run, shared_blocks, tmp_path):
    arguments = ("evaluate", shared_blocks, "--method", "random")
    run(*arguments, "-o", tmp_path / "scores.json")
    [summary] = json.loads((tmp_path / "scores.json").read_text("utf-8"))["summary"]
    same, other = (
        next(csv.DictReader(io.StringIO(run(*arguments, "--format", "csv", "--seed", seed).out))) for seed in "01"
    )
    assert float(same["every_object.f1"]) == summary["every_object"]["f1"] != float(other["every_object.f1"])
    assert float(same["thesis_protocol.shape"]) == summary["thesis_protocol"]["shape"]


def test_json_holds_the_version_and_the_splits_that_make_up_the_summary(run, shared_blocks):
    scores = json.loads(run("evaluate", shared_blocks, "--method", "random", "--format", "json").out)
    [summary], [splits] = scores["summary"], scores["splits"]
    assert re.fullmatch(r"\d+\.\d+\.\d+", scores["version"])
    means = [split["mean"] for split in splits["thesis_protocol"]]
    assert (fmean(means), pstdev(means)) == (summary["thesis_protocol"]["mean"], summary["thesis_protocol"]["sd"])
    assert sorted(name for fold in splits["every_object"] for name in fold["held_out"]) == sorted(BLOCKS)
    assert len({fold["f1"] for fold in splits["every_object"]}) > 1


def test_the_folders_answers_choose_the_words(run, blocks):
    hooks = " ".join(name for name in BLOCKS if "hook" in name)
    (blocks / "answers.csv").write_text(f"language,word,yes\nen,hook,{hooks}\nen,bar,{hooks}\n")
    words = json.loads(run("evaluate", blocks, "--method", "all", "--format", "json").out)["words"]
    f1 = {word["word"]: word["every_object"]["f1"] for word in words}
    assert (f1["hook"] > 0.8, f1["bar"], f1["red"]) == (True, 0, None)


def test_two_files_are_compared_by_the_words_gained_and_lost(run, blocks, tmp_path):
    first, second = blocks / "descriptions_en.conf", tmp_path / "=second_en.conf"
    second.write_text(first.read_text().replace(" hook", " crook"))
    arguments = ("evaluate", blocks, "--method", "thesis", "--compare", first, second)
    rows = json.loads(run(*arguments, "--format", "json").out)["comparison"]
    changes = [(row["change"], row["first"]["word"], row["second"]["word"]) for row in rows]
    assert changes[:2] == [("gained", None, "crook"), ("lost", "hook", None)]
    assert ("kept", "red", "red") in changes
    assert rows[0]["second"]["f1"] > 0


def test_a_translation_is_compared_by_the_objects_that_its_words_are_true_of(run, blocks, tmp_path):
    files = (blocks / "descriptions_en.conf", write_colors(tmp_path / "translated_es.conf", SPANISH))
    rows = json.loads(run("evaluate", blocks, "--method", "thesis", "--compare", *files, "--format", "json").out)
    assert {r["first"]["word"]: r["second"]["word"] for r in rows["comparison"] if r["change"] == "kept"} == SPANISH


def test_a_name_in_the_csv_is_no_formula(run, blocks, tmp_path):
    formula = write_colors(tmp_path / "=1+1_es.conf", SPANISH)
    arguments = ("--method", "all", "--compare", formula, blocks / "descriptions_en.conf", "--words", "--format", "csv")
    assert next(csv.DictReader(io.StringIO(run("evaluate", blocks, *arguments).out)))["corpus"] == "'=1+1_es.conf"


def test_a_setting_goes_to_the_methods_that_have_it(run, shared_blocks):
    printed = run("evaluate", shared_blocks, "--set", "min_mentions=99", "--format", "json")
    default, thesis = (row["thesis_protocol"]["words"] for row in json.loads(printed.out)["summary"])
    assert default > thesis == 0


def test_an_id_with_no_views_is_reported(run, blocks):
    with (blocks / "descriptions_en.conf").open("a") as file:
        file.write("ghost/ghost_1,a white ghost\n")
    assert "ghost/ghost_1" in run("evaluate", blocks, "--method", "all").err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("evaluate", "--set", "colour=red"), "cannot set 'colour=red'"),
        (("evaluate", "--set", "min_mentions=0"), "min_mentions is 0"),
        (("evaluate", "--language", "es"), "descriptions_es"),
        (("evaluate", "-o", "missing/scores.json"), "a folder that exists"),
        (("evaluate", "-o", "descriptions_en.conf"), "one of the inputs"),
        (("report", "--object", "ghost"), "no object 'ghost'"),
    ],
)
def test_a_mistake_is_named_before_any_training(run, blocks, monkeypatch, arguments, cause):
    monkeypatch.chdir(blocks)
    error = run(*arguments, ".", status=1).err
    assert error.startswith("error: ")
    assert cause in error


def test_one_object_is_too_few(run, tmp_path):
    assert "at least 2 objects" in run("evaluate", write_blocks(tmp_path, list(BLOCKS)[:1]), status=1).err


def test_the_report_holds_every_figure_in_one_file_and_users_text_stays_text(run, tmp_path):
    folder = write_blocks(tmp_path / "<u>blocks")
    write_colors(folder / "descriptions_hi.conf", HINDI)
    pasted = "<script>alert(1)</script> " + " ".join(
        f"{a}{b}ology" for a in ("bio", "geo", "neo", "zoo", "eco") for b in "bcdfghjklmnpr"
    )
    marked_up = 'bar/"><img src=x onerror=alert(1)>'
    (folder / "bar/red_bar").rename(folder / marked_up)
    for path in folder.glob("*.conf"):
        extra = f"{marked_up},{pasted}\n" if path.stem.endswith("en") else ""
        path.write_text(path.read_text("utf-8").replace("bar/red_bar", marked_up) + extra, "utf-8")
    run("report", folder, "--splits", 1, "--object", marked_up, "-o", tmp_path / "report.html")

    page = Page(tmp_path / "report.html")
    assert not page.tags & {"script", "img", "u", "link"}
    assert all(value.startswith("#") for name, value in page.attributes if name in ("href", "src"))
    assert page.text.count("url(") == page.text.count("url(data:") == len(BLOCKS)
    for text in ("<u>blocks", f"Terms of {marked_up}", "<script>alert(1)</script>", "लाल"):
        assert text in page.text
    assert ("class", "none") not in page.attributes, "a figure is empty"
    assert {"polyline", "table"} < page.tags


@pytest.mark.parametrize("text", ["it is", descriptions("red", "bar")[0]])
def test_two_objects_with_one_description_and_no_colour_still_get_a_report(run, tmp_path, text):
    seen = {shape: view_of("red", shape) for shape in ("cube", "ball")}
    views = {name: [View(None, view.depth, view.mask, view.camera, view.origin)] for name, view in seen.items()}
    write_dataset(tmp_path / "two", views, [Description(0, name, text, "en") for name in views])
    run("report", tmp_path / "two", "-o", tmp_path / "report.html")
    assert "No word was said often enough" in Page(tmp_path / "report.html").text
