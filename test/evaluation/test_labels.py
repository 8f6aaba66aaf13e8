import json

import pytest
from support.blocks import BLOCKS, SPANISH

from grounded_lang_ros.cli.main import main
from grounded_lang_ros.errors import SettingError, SourceError
from grounded_lang_ros.evaluation import load_study

RED, HOOKS = ({name for name, look in BLOCKS.items() if word in look} for word in ("red", "hook"))


@pytest.fixture
def labelled(blocks):
    lines = (f"{name},{color} {shape} polygon\n" for name, (color, shape) in BLOCKS.items())
    (blocks / "truth.conf").write_text("".join(lines))
    return blocks


def word_list(folder, rows):
    (folder / "words.csv").write_text(f"language,word,kind,label,unless\n{rows}\n", "utf-8")
    return folder / "words.csv"


def truth(folder, **options):
    return {word.form: word for word in load_study(folder, **options).answers}


def say_in_spanish(folder):
    lines = (
        f"{name},algo {SPANISH[color]}{' hook' * (shape == 'hook')}\n" * 6 for name, (color, shape) in BLOCKS.items()
    )
    (folder / "descriptions_es.conf").write_text("".join(lines), "utf-8")


def test_a_listed_word_is_true_of_the_objects_with_its_label(labelled):
    say_in_spanish(labelled)
    words = truth(labelled, word_list=word_list(labelled, "es,rojo,colour,Red\nen,crook,,hook bar,bar red"))
    assert (words["rojo"].language, words["rojo"].kind, words["rojo"].yes) == ("es", "color", RED)
    assert words["crook"].yes == HOOKS - RED


def test_a_word_in_five_descriptions_of_an_object_without_its_label_is_not_scored_there(labelled):
    with (labelled / "descriptions_en.conf").open("a") as file:
        file.write("bar/blue_bar,a red bar\n" * 5 + "bar/green_bar,a red bar with a red end\n" * 4)
    assert truth(labelled)["red"].disputed == {"bar/blue_bar"}


def test_without_a_word_list_the_labels_that_people_said_are_the_words(labelled):
    words = truth(labelled)
    assert words.keys() == {word for look in BLOCKS.values() for word in look}
    assert words["hook"].yes == HOOKS


@pytest.mark.parametrize("language", [None, "es"])
def test_a_label_that_turns_up_in_another_language_is_no_word_list_for_it(labelled, language):
    say_in_spanish(labelled)
    with pytest.warns(UserWarning, match="no words are listed in es"):
        assert "es" not in {word.language for word in truth(labelled, language=language).values()}


def test_the_folders_answers_come_before_its_labels_but_after_a_word_list(labelled):
    (labelled / "answers.csv").write_text("language,word,yes\nen,bar,red_bar\n")
    assert list(truth(labelled)) == ["bar"]
    words = word_list(labelled, "en,hook,,hook")
    assert list(truth(labelled, word_list=words)) == ["hook"]
    with pytest.raises(SettingError, match="either"):
        truth(labelled, word_list=words, answers=labelled / "answers.csv")


def test_a_label_that_no_object_has_is_refused_with_its_line(labelled):
    with pytest.raises(SourceError, match=r"words.csv, line 3: no object has the label 'hok'.*hook"):
        truth(labelled, word_list=word_list(labelled, "en,red,,red\nen,hook,,hok"))


def test_an_object_without_labels_is_refused(labelled):
    (labelled / "truth.conf").write_text("".join(f"{name},thing\n" for name in BLOCKS if name != "bar/red_bar"))
    with pytest.raises(SourceError, match="no labels for bar/red_bar"):
        truth(labelled)


def test_the_command_scores_a_word_list_against_a_named_file_of_labels(labelled, tmp_path, capsys):
    labels = (labelled / "truth.conf").rename(tmp_path / "labels.txt")
    words = word_list(tmp_path, "en,hook,,hook\nen,bar,,hook")
    options = ["--labels", labels, "--word-list", words, "--method", "default", "--splits", 1, "--format", "json"]
    assert main(["evaluate", *map(str, (labelled, *options))]) == 0
    f1 = {row["word"]: row["every_object"]["f1"] for row in json.loads(capsys.readouterr().out)["words"]}
    assert (f1["hook"] > 0.8, f1["bar"], f1["red"]) == (True, 0, None)
