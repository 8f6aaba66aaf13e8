"""What a sentence stores, on which object, and how it is taken back."""

import pytest

from grounded_lang_ros.dialogue.outcome import Channel
from grounded_lang_ros.dialogue.status import Code
from grounded_lang_ros.language import Intent

MUG, CARROT, CUBE, BALL = "white mug", "orange carrot", "red cube", "yellow ball"


@pytest.mark.parametrize("pointed", [False, True])
def test_a_named_subject_is_meant_instead_of_this(taught, pointed):
    taught.click(MUG)
    assert taught.say("the carrot is orange", MUG * pointed).object_ids == (CARROT,)
    taught.click(MUG)
    answer = taught.say("is the carrot orange?", MUG * pointed)
    assert (answer.verdict, answer.object_ids) == ("yes", (CARROT,))
    assert taught.lessons() == [(CARROT, "the carrot is orange")]


@pytest.mark.parametrize("pointed", [False, True])
def test_a_subject_that_nobody_has_taught_is_not_pinned_on_a_thing_with_another_name(taught, pointed):
    taught.click(MUG)
    assert taught.say("the drill is orange", MUG * pointed).reply
    assert not taught.lessons()


def test_a_subject_may_be_named_by_its_place(untaught):
    untaught.say("the one on the far left is a green bowl")
    assert untaught.called("green bowl") == {"green", "bowl"}
    assert [name for name, _ in untaught.lessons()] == ["green bowl"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("this one is white and that one is green", {"white"}),
        ("a black, sorry, white mug", {"white", "mug"}),
        ("this is uh a white mug", {"white", "mug"}),
        ("this is a, this is a white mug", {"white", "mug"}),
        ("okay robot, so this is a white mug", {"white", "mug"}),
        ("esto es una taza negra, perdón, blanca", {"taza", "blanca"}),
        ("c'est euh une tasse blanche", {"tasse", "blanche"}),
        ("यह एक सफेद कप है", {"सफेद", "कप"}),
        ("[BLANK_AUDIO]", set()),
        ("good robot", set()),
        ("Thanks for watching!", set()),
        ("scratch that", set()),
    ],
)
def test_only_what_the_speaker_meant_of_this_is_learned(untaught, text, words):
    untaught.click(MUG)
    untaught.say(text)
    assert untaught.words() == words
    assert {name for name, _ in untaught.lessons()} <= {MUG}


@pytest.mark.parametrize(
    ("lesson", "correction", "words"),
    [
        ("this is a white box", "no, cylinder", {"white", "cylinder"}),
        ("यह सफेद डिब्बा है", "नहीं, यह ईंट है", {"सफेद", "ईंट"}),
        ("es una caja blanca", "no, es una taza", {"blanca", "taza"}),
        ("c'est une boîte blanche", "non, c'est une tasse", {"blanche", "tasse"}),
    ],
)
def test_a_correction_replaces_the_name_and_keeps_the_colour(untaught, lesson, correction, words):
    untaught.click(MUG)
    untaught.say(lesson)
    assert untaught.say(correction).intent is Intent.CORRECT
    assert untaught.called(MUG) == words


def test_a_remark_after_no_leaves_the_colour_alone(taught):
    taught.say("what is this?", MUG)
    taught.say("no, it's dirty")
    assert taught.called(MUG) >= {"white", "mug"}


def test_that_one_too_gives_the_last_lesson_to_the_next_thing(untaught):
    untaught.say("this is a bowl", "green bowl")
    untaught.say("that one too", "blue bowl")
    assert untaught.lessons() == [("green bowl", "this is a bowl"), ("blue bowl", "this is a bowl")]


def test_a_lesson_with_no_object_waits_for_the_answer_to_which_one(taught):
    taught.say("what is this?", MUG)
    taught.scene.now().attend("")
    asked = taught.say("this is ceramic")
    assert (asked.status.code, taught.lessons()) == (Code.AMBIGUOUS, [])
    assert taught.say("the green bowl").description_id
    assert taught.lessons() == [("green bowl", "this is ceramic")]


@pytest.mark.parametrize("answer", ["the blue one", "blue", "the one on the right", "the second one"])
def test_a_lesson_about_one_of_two_asks_which_and_takes_the_answer(taught, answer):
    asked = taught.say("the bowl is ceramic")
    assert (asked.status.code, set(asked.object_ids)) == (Code.AMBIGUOUS, {"green bowl", "blue bowl"})
    assert asked.reply == "Do you mean the {} one or the {} one?".format(*(one.split()[0] for one in asked.object_ids))
    taught.say(answer)
    meant = asked.object_ids[1] if "second" in answer else "blue bowl"
    assert taught.lessons() == [(meant, "the bowl is ceramic")]


def test_a_pointer_that_stays_on_another_thing_does_not_take_the_answer_as_a_lesson(taught):
    taught.say("the bowl is ceramic", MUG)
    taught.say("blue", MUG)
    assert taught.lessons() == [("blue bowl", "the bowl is ceramic")]


def test_a_question_back_lapses_and_is_not_answered_by_somebody_else(taught):
    taught.say("the bowl is ceramic", speaker="Ana")
    taught.say("the blue one", speaker="Ben")
    taught.wait()
    taught.say("the blue one", speaker="Ana")
    assert not taught.lessons()


@pytest.mark.parametrize(("answer", "stored"), [("yes", True), ("yes please", True), ("no", False), ("skip", False)])
def test_a_doubtful_lesson_about_an_inferred_object_is_stored_only_after_a_yes(taught, answer, stored):
    taught.click(MUG)
    taught.wait()
    asked = taught.say("this is a red cube")
    assert (asked.reply.endswith("?"), asked.object_ids, taught.lessons()) == (True, (MUG,), [])
    assert taught.say(answer).reply
    assert taught.lessons() == [(MUG, "this is a red cube")] * stored


@pytest.mark.parametrize(("at", "channel"), [(MUG, Channel.ADDRESSED), ("", Channel.PROGRAM)])
def test_one_who_points_and_a_program_are_not_asked_first(taught, at, channel):
    taught.click(MUG)
    taught.wait()
    assert taught.say("this is a red cube", at, channel).description_id


@pytest.mark.parametrize("text", ["scratch that", "undo", "forget that", "that's wrong", "olvídalo", "annule ça"])
def test_the_last_lesson_is_undone_by_voice(untaught, text):
    untaught.say("this is a red cube", CUBE)
    untaught.say("this is a purple hat", MUG)
    assert untaught.say(text).intent is Intent.UNDO
    assert (untaught.words(), set(untaught.learner.objects)) == ({"red", "cube"}, {CUBE})


def test_undo_takes_back_only_ones_own_lessons_and_a_retry_no_more(untaught):
    for name, speaker in ((CUBE, "Ana"), (BALL, "Ana"), (MUG, "Ben")):
        untaught.say(f"this is a {name}", name, speaker=speaker)
    first, retry = (untaught.say("scratch that", speaker="Ana", uid="one") for _ in range(2))
    assert "yellow ball" in first.reply == retry.reply
    assert "no recent lesson" in untaught.say("scratch that", speaker="Cy").reply
    assert [name for name, _ in untaught.lessons()] == [CUBE, MUG]


@pytest.mark.parametrize("text", ["that's wrong", "no it isn't"])
def test_thats_wrong_after_an_answer_turns_the_answer_round(taught, text):
    assert taught.say("is this green?", "green bowl").verdict == "yes"
    assert taught.say(text).description_id
    assert taught.say("is this green?").verdict == "no"
    assert taught.say("is this a bowl?").verdict == "yes"


def test_thats_wrong_after_two_words_asks_what_is_right(taught):
    taught.say("what is this?", MUG)
    assert taught.say("that's wrong").reply.endswith("?")
    assert not taught.lessons()
    taught.say("it's a cup")
    assert "cup" in taught.called(MUG)


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        ("yes I would", "yes"),
        ("sure", "yes"),
        ("sí, claro", "yes"),
        ("हाँ", "yes"),
        ("no I wouldn't", "no"),
        ("non, pas du tout", "no"),
        ("I don't know", ""),
        ("no sé", ""),
        ("skip", ""),
    ],
)
def test_its_own_question_takes_a_natural_answer(untaught, answer, verdict):
    untaught.teach({CUBE: "a red cube", BALL: "a yellow ball"})
    question, object_id = untaught.robot.next_question()
    assert untaught.overhear(answer).reply
    assert [name for name, _ in untaught.lessons()] == [object_id] * bool(verdict)
    assert untaught.words() == {"red", "cube", "yellow", "ball"}
    if verdict:
        assert untaught.serve(Intent.ASK, question.word, object_id).verdict == verdict


@pytest.mark.parametrize(
    ("first", "then", "language"),
    [("esto es un cubo rojo", "taza morada", "es"), ("c'est un cube rouge", "tasse violette", "fr")],
)
def test_bare_words_are_in_the_language_of_the_lesson(untaught, first, then, language):
    untaught.say(first, CUBE)
    assert untaught.say(then, MUG).language == language
    kinds = {entry.word: (entry.language, entry.kind == "color") for entry in untaught.learner.words()}
    assert [kinds[word] for word in then.split()] == [(language, False), (language, True)]


def test_a_plainly_english_sentence_is_english_whatever_was_chosen(untaught):
    assert untaught.say("this is a white mug", MUG, language="es").language == "en"
    assert untaught.words() == {"white", "mug"}


@pytest.mark.parametrize("text", ["perhaps it's a vase", "could be a vase could be anything", "tal vez es un jarrón"])
def test_a_hedged_lesson_is_kept_only_after_a_yes(taught, text):
    assert taught.say(text, "white mug").reply.endswith("?")
    assert taught.lessons() == []
    taught.say("yes")
    assert [name for name, _ in taught.lessons()] == ["white mug"]


def test_a_new_word_replaces_the_one_word_that_the_robot_has_just_said(taught):
    taught.say("is this white?", "white mug")
    taught.say("no, beige")
    assert [taught.say(f"is this {word}?").verdict for word in ("beige", "white", "a mug")] == ["yes", "no", "yes"]
