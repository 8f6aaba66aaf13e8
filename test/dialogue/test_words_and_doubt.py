"""Talk about names of several words, about the kinds of word, and about things that the robot is unsure of."""

import re
from string import Formatter

import pytest
from support.dialogue import Table

from grounded_lang_ros import Learner
from grounded_lang_ros.dialogue.outcome import Channel
from grounded_lang_ros.dialogue.status import Code
from grounded_lang_ros.language import Intent, languages, parse, phrase
from grounded_lang_ros.language.files import language_file

PLACES = {"red ball": (-0.25, 0), "yellow cylinder": (-0.08, 0), "white mug": (0.08, 0), "yellow ball": (0.25, 0)}
NAMES = {
    "en": ("a red ball", "a mustard bottle", "a white coffee mug", "a tennis ball"),
    "es": ("una pelota roja", "una botella de mostaza", "una taza de café blanca", "una pelota de tenis"),
    "fr": ("une balle rouge", "une bouteille de moutarde", "une tasse à café blanche", "une balle de tennis"),
    "hi": ("यह लाल गेंद है", "यह सरसों की बोतल है", "यह सफ़ेद कॉफ़ी मग है", "यह टेनिस गेंद है"),
}


def table_in(language="en", **settings):
    table = Table(Learner(language=language, **settings))
    table.lay(PLACES)
    table.teach(dict(zip(PLACES, NAMES[language], strict=True)))
    return table


def colors(table):
    return {entry.word for entry in table.learner.words() if entry.kind == "color"}


@pytest.fixture
def table():
    return table_in()


@pytest.fixture
def torn():
    """A robot that must be all but certain, and a mug of another colour than the one that it knows."""
    table = table_in(confidence=0.995)
    table.lay({"blue mug": (0.0, 0.0)})
    return table


@pytest.mark.parametrize(
    ("language", "text", "at", "reply"),
    [
        ("en", "what is this?", "white mug", "call it a white coffee mug."),
        ("en", "is this a tennis ball?", "yellow ball", "Yes, I would call it “tennis ball”."),
        ("en", "is this a golf ball?", "red ball", "Nobody has taught me “golf”"),
        ("en", "how many tennis balls are there?", "", "one tennis ball."),
        ("en", "how many balls are there?", "", "two balls."),
        ("es", "¿qué es esto?", "white mug", "es una taza de café blanca."),
        ("es", "¿dónde está la pelota de tenis?", "", "localizado la pelota de tenis,"),
        ("fr", "qu'est-ce que c'est ?", "white mug", "c'est une tasse à café blanche."),
        ("fr", "trouve la moutarde", "", "repéré la moutarde."),
        ("hi", "यह क्या है?", "yellow cylinder", "सरसों की बोतल है"),
    ],
)
def test_replies_say_a_name_whole(language, text, at, reply):
    assert reply in table_in(language).say(text, at).reply


def test_what_colour_is_it_gives_only_a_colour(table):
    assert table.say("what colour is it?", "white mug").words == ("white",)
    for name in ("yellow ball", "yellow cylinder"):
        assert table.say("what colour is it?", name).reply == phrase("unidentified", "en")


@pytest.mark.parametrize(
    ("language", "word", "it_is", "it_is_not", "question"),
    [
        ("en", "mustard", "mustard is a colour", "mustard is not a colour", "is mustard a colour?"),
        ("es", "mostaza", "la mostaza es un color", "mostaza no es un color", "¿es mostaza un color?"),
        (
            "fr",
            "moutarde",
            "moutarde est une couleur",
            "moutarde n'est pas une couleur",
            "moutarde est-elle une couleur ?",
        ),
        ("hi", "सरसों", "सरसों एक रंग है", "सरसों रंग नहीं है", "क्या सरसों एक रंग है?"),
    ],
)
def test_a_person_can_say_and_ask_what_kind_a_word_is(language, word, it_is, it_is_not, question):
    table = table_in(language)
    for text, verdict in ((it_is, "yes"), (it_is_not, "no")):
        outcome = table.say(text, "red ball")
        assert (outcome.intent, outcome.reply) == (Intent.DEFINE, phrase("defined", language, words=word))
        assert (word in colors(table)) == (verdict == "yes")
        answer = table.say(question)
        assert (answer.verdict, answer.reply) == (verdict, phrase(f"kind_{verdict}", language, words=word))
        assert table.serve(Intent.ASK, question, "yellow cylinder").verdict == verdict
    assert table.lessons() == [("yellow cylinder", it_is), ("yellow cylinder", it_is_not)]


@pytest.mark.parametrize(
    ("language", "text", "intent"),
    [
        ("en", "a ball is a shape", Intent.DEFINE),
        ("en", "tennis ball is a name", Intent.DEFINE),
        ("en", "isn't mustard a colour?", Intent.ASK),
        ("fr", "est-ce que moutarde est une couleur", Intent.ASK),
        ("en", "it is a mustard colour", None),
        ("en", "is the mug a red colour?", None),
        ("es", "es un color mostaza", None),
        ("hi", "लाल रंग नहीं है", None),
        ("hi", "यह सरसों रंग नहीं है", None),
    ],
)
def test_talk_about_a_word_is_told_from_talk_about_a_thing(language, text, intent):
    [act] = parse(text, language).acts
    assert (act.intent if act.defined else None) is intent


def test_a_kind_can_be_taken_back(table):
    table.say("mustard is a colour")
    assert table.say("what colour is it?", "yellow cylinder").words == ("mustard",)
    assert "mustard is a colour" in table.say("undo").reply
    assert "mustard" not in colors(table)


def test_an_untaught_word_is_given_no_kind(table):
    assert table.say("teal is a colour").untaught == table.say("is teal a colour?").untaught == ("teal",)
    status = table.say("teal is a colour", channel=Channel.PROGRAM).status
    assert status.code == Code.NOT_A_DESCRIPTION
    assert "'teal' is untaught" in status.message
    assert table.lessons() == []


def test_a_program_gives_a_kind_once_for_each_request_id(table):
    first, again = (table.say("mustard is a colour", channel=Channel.PROGRAM, uid="one") for _ in range(2))
    assert first.description_id == again.description_id > 0
    assert "mustard" in colors(table)


def test_an_overheard_kind_counts_only_in_a_conversation(table):
    assert table.overhear("mustard is a colour").passed_over
    table.say("what is this?", "yellow cylinder")
    assert table.overhear("mustard is a colour").description_id
    assert table.overhear("teal is a colour").passed_over
    assert table.lessons() == [("yellow cylinder", "mustard is a colour")]


def test_in_doubt_the_robot_asks_to_see_another_side(torn):
    request = phrase("another_side", "en")
    assert torn.say("what is this?", "blue mug").reply == f"{phrase('doubtful', 'en')} {request}"
    answer = torn.say("is this a mug?", "blue mug")
    assert (answer.verdict, answer.reply.endswith(request)) == ("unknown", True)
    assert all(request not in torn.say(text, "blue mug").reply for text in ("is this white?", "is this a zebra?"))


def test_in_doubt_about_a_covered_thing_it_asks_to_have_it_uncovered(monkeypatch):
    table = table_in(confidence=0.999)
    table.lay({"green mug": (0.0, 0.01)})
    [track] = table.scene.now().tracked_frames()[0].tracks
    monkeypatch.setattr(track.key_view, "covered", True)
    monkeypatch.setattr(track.key_view, "features", {})
    assert table.say("is this a mug?", "green mug").reply.endswith(phrase("uncover", "en"))


def test_is_there_one_is_not_denied_while_a_thing_may_be_one(torn, table):
    outcome = torn.say("is there a mug?")
    assert (outcome.verdict, outcome.found) == ("unknown", ())
    table.lay({"blue banana": (0.0, 0.0)})
    assert table.say("is there a mug?").verdict == "no"


@pytest.mark.parametrize("language", languages())
def test_every_language_has_the_same_replies_with_the_same_slots(language):
    def slots(code):
        replies = language_file(code)["replies"]
        return {key: {name for _, name, _, _ in Formatter().parse(text) if name} for key, text in replies.items()}

    assert slots(language) == slots("en")


@pytest.mark.parametrize("language", languages())
def test_no_reply_holds_a_piece_of_a_word_list(language):
    listed = re.compile(r"/|,[^,.?!:।]*,[^,.?!:।]*,")
    assert [text for text in language_file(language)["replies"].values() if listed.search(text)] == []
