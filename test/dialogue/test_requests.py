"""Requests, and questions about the whole table."""

import pytest

from grounded_lang_ros.dialogue.status import Code
from grounded_lang_ros.language import Intent

MUG, CARROT, CUBE, BALL = "white mug", "orange carrot", "red cube", "yellow ball"
GREEN, BLUE = "green bowl", "blue bowl"
LESSONS = {
    "es": ("es un cuenco verde", "es un cuenco azul", "es una taza blanca", "es un cubo rojo"),
    "fr": ("c'est un bol vert", "c'est un bol bleu", "c'est une tasse blanche", "c'est un cube rouge"),
    "hi": ("यह हरा कटोरा है", "यह नीला कटोरा है", "यह सफेद कप है", "यह लाल डिब्बा है"),
}


def teach_in(table, language):
    table.teach(dict(zip((GREEN, BLUE, MUG, CUBE), LESSONS[language], strict=True)))


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("robot, could you get me the carrot from the table", {CARROT}),
        ("bring me something red", {CUBE}),
        ("find the mug and the ball", {MUG, BALL}),
        ("give me both bowls", {GREEN, BLUE}),
        ("find the bowl that is not green", {BLUE}),
        ("find the bowl in front of the cube", {GREEN}),
        ("find the bowl in front of the thing at the back right", {BLUE}),
        ("I need a bowl. It is the one nearest to the ball.", {BLUE}),
        ("don't bring me the mug", set()),
        ("don't take the mug, take the cube", {CUBE}),
    ],
)
def test_a_request_finds_what_was_asked_for_and_teaches_nothing(taught, text, found):
    outcome = taught.say(text)
    assert (set(outcome.object_ids), outcome.ambiguous, taught.lessons()) == (found, False, [])
    assert outcome.reply


def test_an_untaught_landmark_is_named_and_does_not_widen_the_match(taught):
    text = "find the cube under the giraffe"
    for outcome in (taught.say(text), taught.serve(Intent.FIND, text)):
        assert (outcome.found, outcome.untaught, "giraffe" in outcome.reply) == ((), ("giraffe",), True)


@pytest.mark.parametrize("answer", ["the green bowl", "the green one", "green", "the left one", "not the blue one"])
def test_a_request_that_two_things_fit_asks_which_and_takes_the_answer(taught, answer):
    taught.click(MUG)
    asked = taught.say("hand me the bowl")
    assert (asked.status.code, asked.intent, asked.ambiguous) == (Code.OK, Intent.FIND, True)
    assert set(asked.object_ids) == {GREEN, BLUE}
    assert "the green one" in asked.reply and "the blue one" in asked.reply
    answered = taught.say(answer)
    assert (answered.object_ids, answered.ambiguous, taught.lessons()) == ((GREEN,), False, [])


@pytest.mark.parametrize(("answer", "found"), [("both", {GREEN, BLUE}), ("neither", set()), ("never mind", set())])
def test_both_and_neither_end_the_question(taught, answer, found):
    taught.say("find the bowl")
    outcome = taught.say(answer)
    assert (set(outcome.object_ids), outcome.ambiguous, bool(outcome.reply)) == (found, False, True)


def test_twins_are_told_apart_by_their_place(untaught):
    untaught.lay({"red cube one": (-0.15, 0.0), "red cube two": (0.15, 0.0), BALL: (0.0, 0.15)})
    untaught.teach({"red cube one": "a red cube", BALL: "a yellow ball"})
    assert untaught.say("find the cube").reply.endswith("the one on the left or the one on the right?")
    assert untaught.say("the one on the right").object_ids == ("red cube two",)


def test_a_question_about_one_of_two_is_answered_once_it_is_clear_which(taught):
    asked = taught.say("is the bowl green?")
    assert (asked.status.code, asked.verdict) == (Code.AMBIGUOUS, "unknown")
    answered = taught.say("the one on the right")
    assert (answered.verdict, answered.object_ids) == ("no", (BLUE,))


def test_the_other_one_is_of_the_same_kind(taught):
    taught.say("find the green bowl")
    assert taught.say("no, the other one").object_ids == (BLUE,)
    assert not taught.lessons()


@pytest.mark.parametrize(
    ("place", "speaker_at", "found"),
    [
        ("on the left", "camera", GREEN),
        ("on my left", "camera", GREEN),
        ("on your left", "camera", GREEN),
        ("on my left", "opposite", BLUE),
        ("on your left", "opposite", GREEN),
    ],
)
def test_my_left_goes_by_where_the_speaker_is_and_your_left_is_the_robots(taught, place, speaker_at, found):
    assert taught.say(f"find the bowl {place}", speaker_at=speaker_at).object_ids == (found,)
    assert taught.serve(Intent.FIND, f"the bowl {place}", speaker_at=speaker_at).object_ids == (found,)


def test_across_the_table_a_plain_left_is_asked_about(taught):
    asked = taught.say("find the bowl on the left", speaker_at="opposite")
    assert asked.ambiguous
    assert asked.object_ids == (GREEN, BLUE)
    assert taught.say("the one on the left", speaker_at="opposite").object_ids == (BLUE,)


def test_things_are_counted_and_listed_in_sentences(taught):
    counted = taught.say("how many bowls are there?")
    assert (counted.intent, set(counted.object_ids)) == (Intent.COUNT, {GREEN, BLUE})
    assert "two bowls" in counted.reply
    listed = taught.say("what do you see?")
    assert (listed.intent, len(listed.object_ids)) == (Intent.LIST, 6)
    assert "an orange carrot" in listed.reply and "a white mug" in listed.reply


@pytest.mark.parametrize(("thing", "verdict"), [("a mug", "yes"), ("a red mug", "no"), ("a giraffe", "unknown")])
def test_is_there_gets_a_verdict(taught, thing, verdict):
    assert taught.say(f"is there {thing}?").verdict == verdict


def test_where_is_answered_in_words(taught):
    outcome = taught.say("where is the cube?")
    assert outcome.object_ids == (CUBE,)
    assert "behind the green bowl" in outcome.reply


@pytest.mark.parametrize(
    ("language", "request_", "answer", "count"),
    [
        ("es", "dame el cuenco, por favor", "el azul", "¿cuántos cuencos hay?"),
        ("fr", "donne-moi le bol s'il te plaît", "celui de droite", "combien de bols y a-t-il ?"),
        ("hi", "मुझे कटोरा दो", "नीला वाला", "कितने कटोरे हैं?"),
    ],
)
def test_it_asks_back_and_counts_in_other_languages(untaught, language, request_, answer, count):
    teach_in(untaught, language)
    asked, answered, counted = (untaught.say(text) for text in (request_, answer, count))
    assert (asked.ambiguous, answered.object_ids, set(counted.object_ids)) == (True, (BLUE,), {GREEN, BLUE})
    assert ({asked.language, answered.language, counted.language}, untaught.lessons()) == ({language}, [])


@pytest.mark.parametrize(
    ("language", "question", "thing"),
    [("es", "¿qué es esto?", "una taza blanca"), ("fr", "qu'est-ce que c'est ?", "une tasse blanche")],
)
def test_a_name_agrees_with_its_article_and_colour(untaught, language, question, thing):
    teach_in(untaught, language)
    assert thing in untaught.say(question, MUG).reply


@pytest.mark.parametrize(
    ("language", "script"),
    [
        ("es", "el cuenco verde | no, el otro | no me des la taza | ¿el cubo es rojo? | eso está mal | deshaz eso"),
        ("fr", "le bol vert | non, l'autre | ne prends pas la tasse | le cube est rouge ? | c'est faux | oublie ça"),
        ("hi", "हरा कटोरा दो | नहीं, दूसरा वाला | कप मत लाओ | क्या डिब्बा लाल है? | यह गलत है | भूल जाओ"),
    ],
)
def test_the_other_one_dont_wrong_and_undo_in_other_languages(untaught, language, script):
    teach_in(untaught, language)
    first, other, dont, question, wrong, undo = (untaught.say(text) for text in script.split(" | "))
    assert [outcome.object_ids for outcome in (first, other, dont, question)] == [(GREEN,), (BLUE,), (), (CUBE,)]
    assert (question.verdict, wrong.description_id > 0, undo.intent) == ("yes", True, Intent.UNDO)
    assert not untaught.lessons()
