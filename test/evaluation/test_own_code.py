"""A researcher's own method and features, starting from the examples in the manual."""

import json
import re
import sys
from pathlib import Path

import pytest
from support.blocks import block

from grounded_lang_ros.cli.main import main
from grounded_lang_ros.evaluation.plugins import load_features
from grounded_lang_ros.features.contract import Block

PAGE = (Path(__file__).parents[2] / "docs/evaluation.md").read_text("utf-8")
API, METHOD, FEATURES = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)


@pytest.fixture
def evaluate(blocks, monkeypatch, capsys):
    """Run the command in a working directory that holds `mine.py`."""
    monkeypatch.chdir(blocks.parent)
    monkeypatch.setattr(sys, "path", [folder for folder in sys.path if folder])

    def evaluate(source, *options, status=0):
        Path("mine.py").write_text(source, "utf-8")
        capsys.readouterr()
        assert main(["evaluate", "blocks", "--splits", "1", "--quiet", "--format", "json", *options]) == status
        printed = capsys.readouterr()
        return printed.err if status else json.loads(printed.out)

    yield evaluate
    sys.modules.pop("mine", None)


def f1_by_word(scores):
    return {row["word"]: row["every_object"]["f1"] for row in scores["words"]}


def test_the_python_example_gives_the_commands_figure_and_takes_classes(evaluate):
    [expected, _] = evaluate(METHOD + FEATURES)["summary"]
    names = {}
    exec(API + METHOD + FEATURES, names)
    assert names["results"][0].every_object.f1() == expected["every_object"]["f1"]

    [by_path] = evaluate(METHOD + FEATURES, "--method", "mine:Neighbors", "--features", "mine:MeanColor")["summary"]
    study = names["load_study"]("blocks", features=names["MeanColor"])
    [by_class] = names["evaluate"](study, [names["Variant"](names["Neighbors"])], names["Plan"](splits=1))
    assert (by_class.variant.name, by_class.every_object.f1()) == ("Neighbors", by_path["every_object"]["f1"])


@pytest.mark.parametrize(("method", "kind"), [("default", "color"), ("thesis", "color"), ("default", "object")])
def test_features_that_see_only_colour_learn_colours_and_no_shapes(evaluate, method, kind):
    source = FEATURES.replace('kind="color"', f'kind="{kind}"')
    scores = evaluate(source, "--features", "mine:MeanColor", "--method", method)
    assert scores["summary"][0]["thesis_protocol"]["object"] > 0
    f1 = f1_by_word(scores)
    assert f1["red"] > 0.5 > f1["hook"]


def test_features_that_were_fitted_to_one_split_are_not_used_in_the_next():
    class Counting:
        version, blocks = "1", (Block("count", "color", 1),)

        def __init__(self, count=0):
            self.count = count

        def adapted(self, count, load):
            return Counting(count)

        def __call__(self, view):
            return {"count": [self.count]}

    features, view = load_features(Counting), block("red", "bar")
    assert [features.adapted(count, None)(view)["count"][0] for count in (3, 5)] == [3, 5]


def test_a_method_is_scored_under_its_path_and_takes_settings(evaluate):
    near, far = (evaluate(METHOD, "--method", "mine:Neighbors", "--set", f"count={count}") for count in (1, 99))
    assert near["summary"][0]["method"] == "mine:Neighbors"
    assert near["summary"][0]["every_object"]["f1"] > 0.3 > far["summary"][0]["every_object"]["f1"]


def test_a_method_need_not_be_a_dataclass(evaluate):
    source = METHOD.replace("@dataclass", "")
    assert evaluate(source, "--method", "mine:Neighbors", "--set", "normalize=stem")["summary"][0]["every_object"]["f1"]


@pytest.mark.parametrize(
    ("source", "option", "cause"),
    [
        ("", "--method=mine", "choose from default.*my.module:MyClass"),
        ("", "--features=dino", "choose from builtin.*my.module:MyClass"),
        ("", "--method=absent:Method", "No module named 'absent'"),
        ("", "--method=mine:Typo", "has no attribute 'Typo'"),
        ("\nimport absent", "--method=mine:Method", r"No module named 'absent' \(.*mine.py, line 2\)"),
        ("class Method:\n  def __init__(self, size): ...", "--method=mine:Method", "'size'.*takes no arguments"),
        (FEATURES, "--method=mine:MeanColor", "lacks text, train"),
        (METHOD, "--features=mine:Neighbors", "lacks version, blocks"),
        (METHOD.replace("def score", "def scores"), "--method=mine:Neighbors", "lacks score"),
        (METHOD.replace("Scores(probability,", "Scores(probability[0],"), "--method=mine:Neighbors", "views by words"),
        (FEATURES.replace("size=3", "size=4"), "--features=mine:MeanColor", r"shape \(3,\), not \(4,\)"),
        (FEATURES.replace('{"rgb"', '{"hsv"'), "--features=mine:MeanColor", "'hsv', but its blocks are rgb"),
        (FEATURES.replace("/ 255", "* float('nan')"), "--features=mine:MeanColor", "NaN"),
        (FEATURES.replace('"color"', '"colour"'), "--features=mine:MeanColor", "kinds color, shape"),
        (FEATURES.replace('"color"', '"object"'), "--features=mine:MeanColor", "thesis reads only"),
    ],
    ids=lambda text: text[:24],
)
def test_a_mistake_in_ones_own_code_is_named(evaluate, source, option, cause):
    assert re.match(f"error: .*{cause}", evaluate(source, option, status=1))
