"""Names of several words, and the kinds of word."""

from functools import cache

import pytest
from support.things import teach, view_of

from grounded_lang_ros import Learner
from grounded_lang_ros.errors import SettingError
from grounded_lang_ros.sources.simulation import Thing, render

THINGS = (("green", "bowl"), ("red", "ball"), ("yellow", "cylinder"), ("yellow", "ball"))
# What each of THINGS is called; then the last name, its head, its other word, and its denial.
LANGUAGES = {
    "en": (
        ("a green bowl", "a red ball", "this is a mustard bottle", "this is a tennis ball"),
        ("tennis ball", "ball", "tennis", "this is not a tennis ball"),
    ),
    "es": (
        ("un cuenco verde", "una pelota roja", "es una botella de mostaza", "es una pelota de tenis"),
        ("pelota de tenis", "pelota", "tenis", "esto no es una pelota de tenis"),
    ),
    "fr": (
        ("un bol vert", "une balle rouge", "c'est une bouteille de moutarde", "c'est une balle de tennis"),
        ("balle de tennis", "balle", "tennis", "ce n'est pas une balle de tennis"),
    ),
    "hi": (
        ("यह हरा कटोरा है", "यह लाल गेंद है", "यह सरसों की बोतल है", "यह टेनिस गेंद है"),
        ("टेनिस गेंद", "गेंद", "टेनिस", "यह टेनिस गेंद नहीं है"),
    ),
}
in_every_language = pytest.mark.parametrize("language", LANGUAGES)


@cache
def seen(color, shape, **how):
    return render([Thing(shape, color, yaw_rad=0.4, **how)]).view(0)


def told(*lesson, language="en"):
    learner = Learner(language=language)
    for number, (view, text) in enumerate(lesson):
        learner.show(str(number), view)
        learner.tell(str(number), text, language)
    return learner


def household(language="en"):
    return told(*zip((view_of(*thing) for thing in THINGS), LANGUAGES[language][0], strict=True), language=language)


def entries(learner):
    return {entry.word: entry for entry in learner.words()}


def colors(learner):
    return {entry.word for entry in learner.words() if entry.kind == "color"}


@in_every_language
def test_a_name_is_one_word_whose_head_teaches_its_class(language):
    learner, (name, head, other, _) = household(language), LANGUAGES[language][1]
    assert {name, head} <= entries(learner).keys()
    assert other not in entries(learner)
    assert len(colors(learner)) == 2
    assert {one.object_id for one in learner.examples(head) if one.positive} == {"1", "3"}
    assert learner.ask(view_of("yellow", "ball", 1), name).verdict == "yes"
    assert learner.ask(view_of("red", "ball", 1), name).verdict != "yes"


@in_every_language
def test_denying_a_name_denies_no_more_than_the_name(language):
    learner, (name, head, _, denial) = household(language), LANGUAGES[language][1]
    learner.tell("1", denial, language)
    assert [learner.ask(view_of("red", "ball", 1), word).verdict for word in (name, head)] == ["no", "yes"]


@pytest.mark.parametrize(
    ("language", "text"), [("en", "the mustard"), ("es", "la mostaza"), ("fr", "la moutarde"), ("hi", "सरसों")]
)
def test_the_mustard_finds_the_mustard_bottle(language, text):
    views = [view_of(*thing, 1) for thing in THINGS]
    assert [match.view for match in household(language).find(views, text, language)] == [views[2]]


@in_every_language
@pytest.mark.parametrize("part", [0, 2])
def test_forgetting_a_name_or_its_first_word_leaves_its_class(language, part):
    learner, words = household(language), LANGUAGES[language][1]
    before = entries(learner).keys()
    assert learner.forget(word=words[part]) == 1
    assert before ^ entries(learner).keys() == {words[0]}
    assert learner.ask(view_of("yellow", "ball"), words[2]).untaught
    assert entries(learner)[words[1]].mentions == 2


def test_forgetting_the_head_takes_the_name_along():
    learner = household()
    learner.forget(word="bottle")
    assert not any("bottle" in word for word in entries(learner))


def test_words_that_are_no_name_are_not_forgotten_together():
    with pytest.raises(SettingError, match="one word or name at a time"):
        household().forget(word="red ball")


def test_a_choice_of_names_is_answered_with_whole_names_said_once():
    learner, question = household(), "is this a tennis ball or a mustard bottle?"
    assert "“mustard bottle”" in learner.ask(view_of("yellow", "cylinder"), question).reply
    assert "“tennis ball or mustard bottle”" in learner.ask(view_of("green", "bowl"), question).reply


def test_a_bare_name_is_no_colour():
    learner = told(
        (view_of("blue", "cube"), "this is a blue cube"),
        (view_of("red", "ball"), "this is a red ball"),
        (view_of("yellow", "cylinder"), "this is mustard"),
        (view_of("yellow", "banana"), "banana"),
    )
    assert colors(learner) == {"blue", "red"}
    assert entries(learner)["mustard"].kind_is_guess
    assert not entries(learner)["blue"].kind_is_guess


def test_a_made_up_colour_is_learned_from_two_different_things():
    learner = Learner()
    teach(learner)
    for shape in ("banana", "cube"):
        assert "zup" not in colors(learner)
        learner.show(shape, view_of("purple", shape))
        learner.tell(shape, f"this is a zup {shape}")
    purple, yellow = (learner.ask(view_of(color, "mug"), "zup") for color in ("purple", "yellow"))
    assert purple.verdict == "yes"
    assert yellow.probability < purple.probability - 0.2


@pytest.mark.parametrize(
    ("kind", "looks"),
    [
        ("size", {"big": {"scale": 1.6}, "small": {"scale": 0.6}}),
        ("pattern", {"striped": {"pattern": "striped"}, "plain": {}}),
    ],
)
def test_sizes_and_patterns_are_learned_as_kinds(kind, looks):
    things = zip(("red", "blue", "blue", "red"), ("cube", "cube", "ball", "ball"), [*looks] * 2, strict=True)
    learner = told(*((seen(color, shape, **looks[word]), f"this is a {word} {shape}") for color, shape, word in things))
    for word, look in looks.items():
        assert (entries(learner)[word].kind, entries(learner)[word].kind_is_guess) == (kind, False)
        assert [one.word for one in learner.identify(seen("green", "cube", **look)) if one.kind == kind] == [word]


def test_the_last_word_on_a_kind_holds():
    learner = household()
    learner.tell("2", "mustard is a colour")
    assert "mustard" in colors(learner)
    assert not entries(learner)["mustard"].kind_is_guess
    learner.tell("2", "mustard is not a colour")
    learner.tell("2", "is mustard a colour?")
    assert "mustard" not in colors(learner)
    assert learner.ask(view_of("yellow", "cylinder", 1), "mustard bottle").verdict == "yes"


def test_a_forgotten_word_loses_the_kind_that_it_was_given():
    learner = household()
    learner.tell("2", "mustard is a colour")
    assert learner.forget(word="mustard") == 2
    learner.tell("2", "this is a mustard bottle")
    assert "mustard" not in colors(learner)
