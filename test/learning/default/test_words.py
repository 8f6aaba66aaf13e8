"""What the default method makes of small lessons on the simulated table."""

import numpy as np
import pytest
from support.things import teach, view_of

from grounded_lang_ros import Learner, View

ONCE_EACH = (("red", "cube"), ("blue", "ball"), ("yellow", "banana"), ("green", "cylinder"), ("purple", "arch"))
COLORS = ("red", "blue", "yellow", "green")
SHAPES = ("cube", "ball", "banana", "mug")
GRID = [(color, shape) for color in COLORS for shape in SHAPES]


@pytest.fixture
def learner():
    with Learner() as learner:
        yield learner


def verdict(learner, color, shape, word, seed=1, **options):
    return learner.ask(view_of(color, shape, seed), word, **options).verdict


def tell(learner, color, shape, *texts, name=None, seed=0, language="en"):
    name = name or f"{color} {shape}"
    learner.show(name, view_of(color, shape, seed))
    for text in texts:
        learner.tell(name, text, language=language)


def entries(learner):
    return {entry.word: entry for entry in learner.words()}


def test_one_object_is_what_it_was_called_and_an_unlike_one_is_not(learner):
    teach(learner, [("yellow", "banana")])
    assert verdict(learner, "yellow", "banana", "a yellow banana") == "yes"
    for color in ("blue", "red", "green", "white"):
        assert verdict(learner, color, "cube", "yellow") != "yes"
        assert verdict(learner, color, "cube", "banana") != "yes"


def test_two_objects_are_told_apart(learner):
    teach(learner, [("yellow", "banana"), ("blue", "cube")])
    assert [verdict(learner, "blue", "cube", word) for word in ("blue", "cube", "yellow", "banana")] == [
        *("yes", "yes", "no", "no")
    ]


def test_words_heard_once_carry_over_to_new_pairings(learner):
    teach(learner, ONCE_EACH)
    words = [word for thing in ONCE_EACH for word in thing]
    for (color, _), (_, shape) in zip(ONCE_EACH, ONCE_EACH[1:] + ONCE_EACH[:1], strict=True):
        answers = {word: verdict(learner, color, shape, word) for word in words}
        assert answers == {word: "yes" if word in (color, shape) else "no" for word in words}


def test_a_cube_taught_again_and_again_as_red_is_still_a_shape(learner):
    teach(learner, [("blue", "ball"), ("yellow", "banana")])
    for time in range(5):
        tell(learner, "red", "cube", "a red cube", name=str(time), seed=time)
    assert verdict(learner, "blue", "cube", "cube") == verdict(learner, "red", "ball", "red") == "yes"


def test_spanish_puts_the_colour_last(learner):
    tell(learner, "red", "cube", "un cubo rojo", language="es")
    tell(learner, "blue", "ball", "una pelota azul", language="es")
    assert verdict(learner, "red", "ball", "una pelota roja", language="es") == "yes"
    assert verdict(learner, "red", "ball", "cubo", language="es") == "no"


def test_made_up_words_are_learned_like_real_ones_from_several_things(learner):
    invented = dict(zip(COLORS + SHAPES, ("zup", "fep", "wug", "blick", "dax", "toma", "kiv", "modi"), strict=True))
    with Learner() as other:
        for color, shape in GRID[1:-1]:
            tell(learner, color, shape, f"a {color} {shape}")
            tell(other, color, shape, f"a {invented[color]} {invented[shape]}")
        for word, made_up in invented.items():
            assert entries(other)[made_up].kind == entries(learner)[word].kind
            for view in (view_of(*GRID[0], 1), view_of(*GRID[-1], 1)):
                assert other.ask(view, made_up).verdict == learner.ask(view, word).verdict != "unknown"


@pytest.mark.parametrize("pattern", ["{color}. {shape}.", "a {shape} {color}"])
def test_appearance_finds_the_kinds_when_grammar_is_silent_or_misleads(learner, pattern):
    for color, shape in GRID[1:]:
        tell(learner, color, shape, pattern.format(color=color, shape=shape))
    assert {entries(learner)[word].kind for word in COLORS} == {"color"}
    assert {entries(learner)[word].kind for word in SHAPES} == {"shape"}
    assert verdict(learner, "red", "cube", "red cube") == "yes"


def test_a_name_for_one_colour_of_one_shape_is_an_object_word(learner):
    teach(learner, [("green", "ball"), ("yellow", "cube"), ("red", "ball"), ("yellow", "banana")])
    for seed in range(3):
        tell(learner, "yellow", "ball", "a lemon", name=f"lemon {seed}", seed=seed)
    assert entries(learner)["lemon"].kind == "object"
    answers = [
        verdict(learner, *thing, "lemon", 3) for thing in (("yellow", "ball"), ("blue", "ball"), ("yellow", "mug"))
    ]
    assert [answer == "yes" for answer in answers] == [True, False, False]


def test_a_word_with_two_senses_works_in_both(learner):
    for color, shape in GRID:
        if (color, shape) != ("green", "mug"):
            tell(learner, color, shape, f"a {'dax' if color == 'blue' else color} {'dax' if shape == 'mug' else shape}")
    assert verdict(learner, "blue", "arch", "dax") == verdict(learner, "purple", "mug", "dax") == "yes"
    assert verdict(learner, "red", "arch", "dax") == verdict(learner, "purple", "cube", "dax") == "no"


def test_a_word_said_beside_a_known_colour_is_no_colour(learner):
    teach(learner, [("red", "ball"), ("red", "mug"), ("blue", "ball")])
    tell(learner, "red", "cuboid", "a red oblong thing")
    assert verdict(learner, "blue", "cuboid", "oblong") == "yes"
    assert verdict(learner, "red", "banana", "oblong") == "no"


def test_a_made_up_colour_of_most_things_does_not_spread_to_the_rest(learner):
    teach(learner, [("blue", "banana"), ("green", "cube")])
    for shape in ("cube", "ball", "mug", "carrot"):
        tell(learner, "red", shape, f"a zup {shape}")
    assert (entries(learner)["zup"].kind, entries(learner)["zup"].positives) == ("color", 4)
    assert verdict(learner, "red", "cylinder", "zup") == "yes" != verdict(learner, "green", "cylinder", "zup")


def test_a_word_in_every_sentence_does_not_hide_the_colours(learner):
    for color, shape in ONCE_EACH:
        tell(learner, color, shape, f"a wooden {color} {shape}")
    assert [verdict(learner, "red", "ball", word) for word in ("red", "blue", "wooden")] == ["yes", "no", "unknown"]


def test_a_carrot_never_called_orange_is_still_orange(learner):
    teach(learner, [("orange", "cube"), ("orange", "ball"), ("blue", "cube"), ("green", "ball")])
    tell(learner, "orange", "carrot", *["a carrot"] * 3)
    assert verdict(learner, "orange", "carrot", "orange", 0) == "yes"


def test_one_slip_in_eighty_descriptions_teaches_nothing(learner):
    for color, shape in ONCE_EACH[:3]:
        tell(learner, color, shape, *[f"a {color} {shape}"] * 80)
    learner.tell("blue ball", "a red ball")
    assert verdict(learner, "blue", "ball", "red", 0) == "no"


@pytest.mark.parametrize("same_id", [False, True])
@pytest.mark.parametrize("others", [(), ONCE_EACH[:2]])
def test_calling_it_just_a_banana_does_not_wear_away_its_yellow(learner, same_id, others):
    teach(learner, [*others, ("yellow", "banana")])
    for time in range(20):
        tell(learner, "yellow", "banana", "a banana", name=None if same_id else f"put back {time}", seed=time % 5)
    assert verdict(learner, "yellow", "banana", "yellow", 5) == verdict(learner, "yellow", "mug", "yellow") == "yes"
    assert verdict(learner, "blue", "cube", "yellow") != "yes"


def test_words_that_nothing_visible_predicts_are_marked_and_answer_unknown(learner):
    for number, (color, shape) in enumerate(GRID):
        nice = "nice " if number in (0, 5, 10, 15, 1, 6, 11, 12) else ""
        tell(learner, color, shape, f"a {nice}{color} {shape}", "a snapshot")
    for word in ("nice", "snapshot"):
        assert entries(learner)[word].kind == "none"
        assert verdict(learner, "red", "cylinder", word) == "unknown"
    assert entries(learner)["red"].reliability > 0.5


def test_an_object_unlike_any_seen_is_unknown(learner):
    teach(learner, [("red", "ball"), ("yellow", "ball")])
    assert verdict(learner, "blue", "carrot", "red") == "unknown"
    assert verdict(learner, "blue", "ball", "red") == "no"


def test_kind_puts_the_question_to_that_classifier(learner):
    teach(learner, ONCE_EACH)
    assert [verdict(learner, "red", "ball", "cube", kind=kind) for kind in ("color", "shape")] == ["yes", "no"]


def test_views_with_and_without_depth_or_colour_share_one_memory(learner):
    def flat(view):
        return View(color=view.color, mask=view.mask)

    def blind(view):
        return View(depth=view.depth, mask=view.mask, camera=view.camera, origin=view.origin)

    for (color, shape), strip in zip(ONCE_EACH, (flat, blind, flat, lambda view: view, blind), strict=True):
        learner.show(shape, strip(view_of(color, shape)))
        learner.tell(shape, f"a {color} {shape}")
    assert (
        verdict(learner, "red", "ball", "a red ball") == verdict(learner, "green", "banana", "a green banana") == "yes"
    )
    assert learner.ask(flat(view_of("red", "ball", 1)), "ball").verdict == "yes"
    assert learner.ask(blind(view_of("red", "ball", 1)), "red").verdict == "unknown"


def test_the_order_and_names_of_objects_are_no_evidence(learner):
    with Learner() as other:
        teach(learner, GRID[::3])
        for number, (color, shape) in enumerate(GRID[::3][::-1]):
            tell(other, color, shape, f"this is a {color} {shape}", name=str(number))
        mine, theirs = (
            [one.ask(view_of("red", "ball", 1), w).probability for w in COLORS + SHAPES] for one in (learner, other)
        )
    np.testing.assert_allclose(mine, theirs, atol=0.01)


def test_a_denial_overrules_many_descriptions_until_the_word_is_said_again(learner):
    teach(learner, [("yellow", "cube"), ("yellow", "mug"), ("blue", "ball")])
    tell(learner, "yellow", "banana", *["a yellow banana"] * 30, "this is not yellow")
    assert [verdict(learner, "yellow", "banana", word, 0) for word in ("yellow", "banana")] == ["no", "yes"]
    assert verdict(learner, "yellow", "cube", "yellow", 0) == "yes"
    learner.tell("yellow banana", "it is yellow")
    assert verdict(learner, "yellow", "banana", "yellow", 0) == "yes"


@pytest.mark.parametrize("times", [1, 30])
@pytest.mark.parametrize("others", [(), ONCE_EACH])
def test_a_correction_undoes_the_name_but_not_the_colour(learner, times, others):
    teach(learner, others)
    tell(learner, "green", "pear", *["a green lemon"] * times, "no, that is a lime", "a lime")
    assert [verdict(learner, "green", "pear", word, 0) for word in ("lime", "lemon", "green")] == ["yes", "no", "yes"]
    assert [e.reason for e in learner.examples("lemon") if e.object_id == "green pear"] == ["corrected to lime"]


def test_a_correction_undoes_the_colour_but_not_the_name(learner):
    tell(learner, "green", "pear", "a yellow pear", "no, it is green")
    assert [verdict(learner, "green", "pear", word, 0) for word in ("green", "yellow", "pear")] == ["yes", "no", "yes"]


def test_a_correction_spares_a_word_that_goes_with_the_new_one_elsewhere(learner):
    tell(learner, "yellow", "banana", "a banana", "a fruit")
    tell(learner, "green", "banana", "a fruit", "a cucumber", "no, that is a banana")
    assert [verdict(learner, "green", "banana", word, 0) for word in ("fruit", "cucumber")] == ["yes", "no"]


def test_a_correction_outweighs_the_times_that_the_thing_was_put_back(learner):
    for time in range(10):
        tell(learner, "green", "ball", "a lemon", name=str(time), seed=time % 2)
    tell(learner, "green", "ball", "no, that is a lime")
    assert [verdict(learner, "green", "ball", word, 0) for word in ("lime", "lemon")] == ["yes", "no"]


def test_examples_give_their_reasons(learner):
    teach(learner, [("red", "cube"), ("blue", "ball")])
    tell(learner, "red", "mug", "a mug")
    tell(learner, "green", "banana", "a banana")
    assert {example.object_id: (example.positive, example.reason) for example in learner.examples("red")} == {
        "red cube": (True, "called red in 1 of 1 description"),
        "red mug": (True, "never called red, but looks like things that are"),
        "blue ball": (False, "called blue, which excludes red"),
        "green banana": (False, "never called red in 1 description"),
    }
    assert learner.explain(view_of("blue", "cube", 1), "red")[0].object_id == "blue ball"


def test_words_of_two_languages_are_linked_and_share_evidence(learner):
    spanish = {"red": "rojo", "blue": "azul", "cube": "cubo", "ball": "globo"}
    for color in ("red", "blue"):
        for shape in ("cube", "ball"):
            tell(learner, color, shape, f"a {color} {shape}")
            learner.tell(f"{color} {shape}", f"un {spanish[shape]} {spanish[color]}", language="es")
    assert {word: entries(learner)[word].links for word in spanish} == {w: (s,) for w, s in spanish.items()}
    assert verdict(learner, "pink", "cube", "rojo", language="es") == "no"
    tell(learner, "pink", "mug", "a red mug")
    assert verdict(learner, "pink", "cube", "rojo", language="es") == "yes"


def test_questions_go_to_the_doubtful_thing_and_are_not_repeated(learner):
    teach(learner, ONCE_EACH)
    views = [view_of("red", "cube"), view_of("orange", "cuboid")]
    asked = []
    while (question := learner.next_question(views)) and len(asked) < 20:
        name = str(views.index(question.view))
        asked.append((name, question.word))
        learner.show(name, question.view)
        learner.tell(name, f"this is not {question.word}", prompted=True)
    assert asked[0][0] == "1"
    assert ("1", "cube") in asked
    assert not {("0", "red"), ("0", "cube")} & set(asked)
    assert len(asked) == len(set(asked)) < 15  # of 20 pairs


def test_an_answer_is_no_silence_about_other_words(learner):
    teach(learner, ONCE_EACH)
    learner.show("new", view_of("red", "ball"))
    for _ in range(30):
        learner.tell("new", "this is blue", prompted=True)
    assert verdict(learner, "red", "ball", "red", 0) == "yes"


def test_answers_do_not_turn_a_name_into_a_colour(learner):
    teach(learner, ONCE_EACH)
    for time in range(6):
        learner.show(str(time), view_of("red", "cube", time))
        learner.tell(str(time), "this is cube", prompted=True)
    assert entries(learner)["cube"].kind == "shape"
    assert [verdict(learner, *thing, "cube") for thing in (("blue", "cube"), ("red", "ball"))] == ["yes", "no"]


def test_a_word_first_heard_in_a_correction_is_learned_like_any_other(learner):
    teach(learner, [("yellow", "banana"), ("red", "cube"), ("blue", "ball"), ("green", "cube"), ("red", "ball")])
    tell(learner, "green", "ball", "this is an apple", "no, that is a lime")
    assert entries(learner)["lime"].kind != "none"
    things = ("green", "ball"), ("red", "cube"), ("green", "cube"), ("yellow", "banana")
    assert [verdict(learner, *thing, "lime") for thing in things] == ["yes", "no", "no", "no"]


@pytest.mark.parametrize(("loosely_named", "expected"), [(COLORS[:3], "yes"), (COLORS[:1], "no")])
def test_what_a_minority_says_holds_only_if_said_of_several_things_of_a_shape(learner, loosely_named, expected):
    for color in COLORS[:3]:
        tell(learner, color, "mug", *[f"a {color} mug"] * 80)
        tell(learner, color, "banana", *[f"a {color} banana"] * 80)
        loose = 11 * (color in loosely_named)
        tell(learner, color, "bowl", *[f"a {color} bowl"] * (80 - loose), *[f"a {color} mug"] * loose)
    assert verdict(learner, "red", "bowl", "mug") == verdict(learner, "green", "bowl", "mug") == expected
    assert verdict(learner, "green", "bowl", "bowl") == "yes"
    assert verdict(learner, "green", "banana", "mug") == "no"
