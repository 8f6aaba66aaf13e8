"""Talk with a robot that knows common words."""

import pytest
from support.dialogue import Table
from support.priors import ScriptedPrior

from grounded_lang_ros import Learner
from grounded_lang_ros.dialogue.outcome import Channel
from grounded_lang_ros.dialogue.status import Code
from grounded_lang_ros.language import Intent, languages, phrase
from grounded_lang_ros.prior.constants import FITTED
from grounded_lang_ros.prior.glossary import glossary
from grounded_lang_ros.prior.judging import COLORS, SORTS

# From left to right: each object's id, and what the prior makes of it.
SEEN = {
    "yellow banana": {"banana": 0.99},
    "red mug": {"mug": 0.99},
    "blue mug": {"mug": 0.99},
    "green carrot": {"scissors": 0.99},
    "orange ball": {"orange": 0.4, "tennis ball": 0.3},
}
PLACES = {name: (0.14 * number - 0.28, 0.0) for number, name in enumerate(SEEN)}
UNSURE = "orange ball"


def views(table):
    return {track.id: track.key_view for track in table.scene.now().tracked_frames()[0].tracks}


@pytest.fixture
def prior():
    with Learner() as learner:
        (table := Table(learner)).lay(PLACES)
    prior = ScriptedPrior({view: (name.split()[0], SEEN[name]) for name, view in views(table).items()})
    for view in views(table).values():  # tests share them
        view.features.clear()
    return prior


@pytest.fixture
def table(prior):
    with Learner(prior=prior) as learner:
        (table := Table(learner)).lay(PLACES)
        table.wait()
        yield table


@pytest.mark.parametrize(
    ("text", "at", "reply"),
    [
        ("what is this?", "yellow banana", "From general knowledge, I would call it a yellow banana."),
        ("what is this?", "green carrot", "From general knowledge, I would call it green scissors."),
        ("¿qué es esto?", "green carrot", "Por conocimiento general, diría que son unas tijeras verdes."),
        ("qu'est-ce que c'est ?", "green carrot", "D'après mes connaissances générales, ce sont des ciseaux verts."),
        ("यह क्या है?", "yellow banana", "मेरे सामान्य ज्ञान के अनुसार यह एक पीला केला है।"),
        ("is teal a colour?", "", "From general knowledge, “teal” is that kind of word."),
        ("how many mugs are there?", "", "From here I count two mugs. I am going by general knowledge for “mugs”."),
        (
            "is the banana left of the scissors?",
            "",
            "Yes, as far as I can see. I am going by general knowledge for “banana and scissors”.",
        ),
        (
            "what do you see?",
            "",
            "From here I can see a yellow banana, a red mug, a blue mug, green scissors and something orange. "
            "I am going by general knowledge.",
        ),
    ],
)
def test_a_reply_says_that_it_goes_by_general_knowledge_and_nothing_is_kept(table, text, at, reply):
    outcome = table.say(text, at)
    assert (outcome.reply, bool(outcome.general), table.lessons()) == (reply, True, [])


def test_a_correction_holds_at_once_and_undo_brings_the_prior_back(table):
    first = table.say("what is this?", "yellow banana").reply
    table.say("no, that's a plantain")
    corrected = table.say("what is this?")
    assert (corrected.words, corrected.general) == (("yellow", "plantain"), ("yellow",))
    assert table.say("where is the banana?").object_ids == ()
    table.say("undo")
    assert table.say("what is this?", "yellow banana").reply == first


@pytest.mark.parametrize(
    ("answer", "lessons", "verdict"),
    [
        ("yes", ["this is an orange"], "yes"),
        ("no", ["this is not an orange"], "no"),
        ("no, a lemon", ["no, a lemon"], "no"),
    ],
)
def test_the_answer_to_a_guess_is_a_lesson_about_the_name_and_not_the_colour(table, answer, lessons, verdict):
    guess = table.say("what is this?", UNSURE)
    assert guess.reply.endswith("my guess is an orange. Am I right?") and not table.lessons()
    table.say(answer)
    assert table.lessons() == [(UNSURE, text) for text in lessons]
    assert [table.say(text).verdict for text in ("is this an orange?", "is this orange?")] == [verdict, "yes"]
    assert table.say("what is this?").reply != guess.reply


@pytest.mark.parametrize("between", ["I don't know", "is the banana yellow?", None])
def test_a_yes_teaches_nothing_once_the_guess_has_been_dropped_or_has_lapsed(table, between):
    table.say("what is this?", UNSURE)
    table.say(between) if between else table.wait()
    table.say("yes")
    assert table.lessons() == []


def test_a_yes_to_a_sure_answer_teaches_nothing_and_a_denial_does(table):
    for answer in ("yes", "no it isn't"):
        assert table.say("is this a banana?", "yellow banana").verdict == "yes"
        table.say(answer)
    assert table.lessons() == [("yellow banana", "this is not a banana")]


def test_a_doubt_that_was_settled_is_not_asked_about_again(table, prior):
    # Surely a jar of mustard, and at even odds of that colour.
    seen = prior.look(views(table)[UNSURE])
    seen[SORTS][min(glossary().listed("mustard", "en").things)] = 0.9
    seen[COLORS][glossary().colors.index("mustard")] = 1 / (1 + FITTED.shade_odds)
    assert table.say("is this mustard?", UNSURE).reply.endswith("Would you have me call it “mustard”?")
    table.say("yes")
    assert table.say("is this mustard?", UNSURE).verdict == "yes"


def test_a_program_is_asked_nothing_back(table):
    outcome = table.serve(Intent.IDENTIFY, "", UNSURE, channel=Channel.PROGRAM)
    assert outcome.reply == "From general knowledge, I would call it orange."


@pytest.mark.parametrize(
    "texts",
    [
        ["the banana is a dax"],
        ["the mug is a dax", "the blue one"],
        ["this is a dax", "the banana"],
        ["where is the banana?", "it is a dax"],
        ["where is the banana?", "is it yellow?", "this is a dax"],
        ["what colour is the banana?", "no, it is purple"],
        ["what is this?", "the banana", "no, it is a dax"],
    ],
)
@pytest.mark.parametrize("agrees", [True, False])
def test_a_lesson_goes_to_an_object_that_the_prior_picked_only_if_a_person_agrees(table, texts, agrees):
    asked = [table.say(text) for text in texts][-1]
    assert asked.reply.startswith("Just to be sure") and table.lessons() == []
    table.say("yes" if agrees else "no")
    assert [name for name, _ in table.lessons()] == [*asked.object_ids] * agrees


def test_an_answer_about_an_object_that_the_prior_picked_is_not_turned_into_a_lesson(table):
    assert table.say("is the banana yellow?").verdict == "yes"
    table.say("no it isn't")
    assert table.lessons() == []


def test_neither_a_program_nor_the_room_teaches_through_the_priors_choice(table):
    assert table.say("the banana is a dax", channel=Channel.PROGRAM).status.code == Code.AMBIGUOUS
    assert table.serve(Intent.FIND, "the banana").object_ids == ("yellow banana",)
    refused = table.say("this is a dax", channel=Channel.PROGRAM).status
    assert (refused.code, refused.candidates) == (Code.AMBIGUOUS, ("yellow banana",))
    table.overhear("this is a dax")
    assert table.lessons() == []


@pytest.mark.parametrize("how", ["points", "clicks"])
def test_somebody_who_shows_the_object_is_not_asked_again(table, how):
    table.say("where is the banana?")
    if how == "clicks":
        table.click("yellow banana")
    table.say("it is a dax", "yellow banana" * (how == "points"))
    assert table.lessons() == [("yellow banana", "it is a dax")]


@pytest.mark.parametrize("language", languages())
def test_the_robot_takes_none_of_its_own_new_replies_for_an_answer_or_a_lesson(table, language):
    table.click(UNSURE)
    keys = "by_general all_by_general by_teaching identified_in_general guessed tell_me still_looking"
    for key in (*keys.split(), "kind_yes_in_general", "kind_no_in_general"):
        table.say("what is this?")
        assert table.overhear(phrase(key, language, words="mug", thing="mug")).reply == ""
    assert table.lessons() == []


def test_what_needs_the_prior_waits_for_its_look_and_taught_words_do_not(table, prior):
    prior.waits = False
    table.teach({"red mug": "this is a dax"})
    assert table.say("where is the dax?").object_ids[0] == "red mug"
    for text, at in [("where is the banana?", ""), ("what do you see?", ""), ("is this a mug?", "blue mug")]:
        outcome = table.say(text, at)
        assert (outcome.status.code, outcome.reply) == (Code.STILL_LOOKING, phrase("still_looking", "en"))
    assert table.serve(Intent.IDENTIFY, "", "blue mug").status.code == Code.STILL_LOOKING
    assert prior.looks == 1
    for view in views(table).values():
        prior.look(view)
    assert table.say("where is the banana?").object_ids == ("yellow banana",)
