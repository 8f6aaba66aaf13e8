"""A learner with a prior, through the Python API."""

import pytest
from support.priors import ScriptedPrior, require_model
from support.things import beliefs, teach, view_of

from grounded_lang_ros import Learner, View
from grounded_lang_ros.errors import SettingError
from grounded_lang_ros.learning import gallery
from grounded_lang_ros.prior import progress

SEEN = {
    ("yellow", "banana"): {"banana": 0.99},
    ("red", "mug"): {"mug": 0.99},
    ("orange", "cube"): {"tennis ball": 0.99},
    ("green", "ball"): {"pear": 0.99},
    ("blue", "ball"): {"orange": 0.99},
    ("purple", "cylinder"): {"mustard": 0.99},
}
BANANA, MUG, TENNIS_BALL, PEAR, ORANGE, MUSTARD = VIEWS = [view_of(*thing) for thing in SEEN]


def scripted():
    return ScriptedPrior({view_of(*thing): (thing[0], names) for thing, names in SEEN.items()})


@pytest.fixture
def learner(tmp_path):
    with Learner(tmp_path / "memory.db", prior=scripted()) as learner:
        yield learner


def tell(learner, view, text):
    learner.show(name := f"thing{VIEWS.index(view)}", view)
    return learner.tell(name, text)


def verdicts(learner, view, *names):
    return [learner.ask(view, f"is this a {name}?").verdict for name in names]


def called(learner, view, language=None):
    return {(label.word, label.general) for label in learner.identify(view, language)}


def found(learner, text):
    return [match.view for match in learner.find(VIEWS, text)]


@pytest.mark.parametrize(
    ("question", "word"),
    [
        ("is this a banana?", "banana"),
        ("is this a fruit?", "fruit"),
        ("is this yellow?", "yellow"),
        ("¿es esto un plátano?", "plátano"),
        ("est-ce une banane ?", "banane"),
        ("क्या यह केला है?", "केला"),
    ],
)
def test_a_common_word_is_known_with_nothing_taught_and_nothing_is_kept(learner, question, word):
    answers = [learner.ask(view, question) for view in (BANANA, MUG)]
    assert [(one.verdict, one.general) for one in answers] == [("yes", (word,)), ("no", (word,))]
    assert not (learner.descriptions or learner.objects or learner.words())


def test_a_thing_is_named_in_the_language_asked_for(learner):
    assert called(learner, BANANA) == {("yellow", True), ("banana", True)}
    assert called(learner, BANANA, "es") == {("amarillo", True), ("plátano", True)}


@pytest.mark.parametrize(
    ("text", "language", "word"),
    [
        ("is this a blicket?", "en", "blicket"),
        ("is this a zup mug?", "en", "zup"),
        ("is this shiny?", "en", "shiny"),
        ("anna", "en", "anna"),
        ("Bob", "en", "bob"),
        ("¿es un flurbo?", "es", "flurbo"),
        ("María", "es", "maría"),
        ("Marie", "fr", "marie"),
        ("क्या यह राहुल है?", "hi", "राहुल"),
    ],
)
def test_made_up_words_and_peoples_names_stay_untaught(learner, text, language, word):
    answer = learner.ask(MUG, text, language)
    assert (answer.verdict, answer.untaught, answer.general) == ("unknown", (word,), ())


def test_a_real_name_that_is_not_listed_is_put_to_the_model(learner):
    assert [learner.ask(MUG, f"is this a {name}?").general for name in ("quince", "bob")] == [("quince",), ("bob",)]


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("the orange", [ORANGE]),
        ("the orange one", [TENNIS_BALL]),
        ("the mugs", [MUG]),
        ("the tennis balls", [TENNIS_BALL]),
        ("la pelota de tenis", [TENNIS_BALL]),
        ("the red banana", []),
        ("Anna's mug", []),
    ],
)
def test_a_request_is_read_by_its_grammar(learner, text, meant):
    assert found(learner, text) == meant


def test_the_fruit_is_still_known_once_the_colour_is_taught(learner):
    tell(learner, TENNIS_BALL, "this is an orange block")
    assert (found(learner, "the orange"), found(learner, "the orange one")) == ([ORANGE], [TENNIS_BALL])


def test_mustard_is_taken_as_a_name_and_teal_as_a_colour(learner):
    tell(learner, MUSTARD, "this is mustard")
    tell(learner, ORANGE, "this is teal")
    assert {entry.word: entry.kind == "color" for entry in learner.words()} == {"mustard": False, "teal": True}
    assert called(learner, MUSTARD) == {("purple", True), ("mustard", False)}


@pytest.mark.parametrize(
    ("lesson", "names", "taught"),
    [
        ("no, that's a quince", ("pear", "quince"), ["no", "yes"]),
        ("no, that's a blicket", ("pear", "blicket"), ["no", "yes"]),
        ("this is not a pear", ("pear",), ["no"]),
        ("esto no es una pera", ("pear",), ["no"]),
        ("this is a mug", ("pear", "mug"), ["no", "yes"]),
    ],
)
def test_teaching_outweighs_the_prior_at_once_after_a_restart_and_until_forgotten(tmp_path, lesson, names, taught):
    with Learner(tmp_path / "memory.db", prior=scripted()) as learner:
        before = verdicts(learner, PEAR, *names)
        number = tell(learner, PEAR, lesson)
        assert (before[0], verdicts(learner, PEAR, *names)) == ("yes", taught)
    with Learner(tmp_path / "memory.db", prior=scripted()) as learner:
        assert verdicts(learner, PEAR, *names) == taught
        assert ("pear", True) not in called(learner, PEAR, "en")
        assert verdicts(learner, BANANA, "banana") == ["yes"]
        learner.forget(description_id=number)
        assert verdicts(learner, PEAR, *names) == before


def test_a_made_up_name_is_learned_beside_the_common_one(learner):
    tell(learner, BANANA, "this is a dax")
    assert verdicts(learner, BANANA, "dax", "banana") == ["yes", "yes"]
    assert called(learner, BANANA) == {("yellow", True), ("dax", False)}


def test_an_owner_is_taught_on_top_of_a_common_name(learner):
    tell(learner, MUG, "this is Anna's")
    assert (found(learner, "Anna's mug"), found(learner, "Anna's banana")) == ([MUG], [])


@pytest.mark.parametrize(
    ("view", "word", "verdict", "is_general"),
    [
        (BANANA, "banana", "yes", True),
        (BANANA, "mug", "no", True),
        (PEAR, "quince", "yes", False),
        (PEAR, "pear", "no", False),
    ],
)
def test_the_reply_and_the_reasons_say_what_an_answer_goes_by(learner, view, word, verdict, is_general):
    tell(learner, PEAR, "no, that's a quince")
    answer, reasons = learner.ask(view, f"is this a {word}?"), learner.explain(view, word)
    assert (answer.verdict, bool(answer.general)) == (verdict, is_general)
    assert ("general knowledge" if is_general else "what I was taught") in answer.reply
    assert reasons[0].reason.startswith("general knowledge") == is_general
    assert {reason.positive for reason in reasons} == {verdict == "yes"}


def test_a_view_with_no_colour_is_answered_from_teaching_alone(learner):
    shape = View(None, BANANA.depth, BANANA.mask, BANANA.camera, BANANA.origin, BANANA.box)
    answer = learner.ask(shape, "is this a banana?")
    assert (answer.verdict, answer.general, learner.identify(shape)) == ("unknown", (), [])
    learner.show("thing", shape)
    learner.tell("thing", "this is a banana")
    assert verdicts(learner, shape, "banana") == ["yes"]


def test_the_prior_works_beside_other_features():
    with Learner(features="hmp", prior=scripted()) as learner:
        tell(learner, MUG, "this is a dax")
        assert [called(learner, MUG), verdicts(learner, BANANA, "banana")] == [{("red", True), ("dax", False)}, ["yes"]]


def test_a_start_without_the_prior_is_as_if_it_had_never_been_and_keeps_its_work(tmp_path):
    with Learner() as plain, Learner(tmp_path / "memory.db", prior=scripted()) as learner:
        teach(plain), teach(learner)
        expected = beliefs(plain)
    with Learner(tmp_path / "memory.db") as learner:
        assert beliefs(learner) == expected
        assert learner.ask(MUG, "is this a mug?").untaught == ("mug",)
        assert "going by" not in learner.ask(MUG, "is this red?").reply
    with Learner(tmp_path / "memory.db", prior=(prior := scripted())) as learner:
        assert learner.words() and prior.looks == 0


def test_a_first_start_tells_its_progress_and_goes_on_from_where_it_was_stopped(tmp_path, monkeypatch, capsys):
    with Learner(tmp_path / "memory.db") as learner:
        teach(learner)
    monkeypatch.setattr(gallery, "VIEWS_A_BATCH", 2)
    monkeypatch.setattr(progress, "PERIOD_S", 0)

    class Stopped(ScriptedPrior):
        def look(self, view):
            if self.looks == 3:
                raise KeyboardInterrupt
            return super().look(view)

    (prior := scripted()).__class__ = Stopped
    with pytest.raises(KeyboardInterrupt), Learner(tmp_path / "memory.db", prior=prior) as learner:
        learner.words()
    assert "The prior is looking at the memory's views, once: 3 of 5.\n" in capsys.readouterr().err
    with Learner(tmp_path / "memory.db", prior=(prior := scripted())) as learner:
        assert learner.words() and prior.looks == 3


def test_the_prior_is_refused_with_another_method_or_as_a_string():
    with pytest.raises(SettingError, match="only with the default method"):
        Learner(method="random", prior=True)
    with pytest.raises(SettingError, match=r"Prior\(model\)"):
        Learner(prior="owner/model")


@pytest.mark.parametrize(("language", "words"), [("en", {"yellow", "banana"}), ("hi", {"पीला", "केला"})])
def test_the_real_model_knows_a_banana(language, words):
    require_model()
    with Learner(prior=True) as learner:
        assert {label.word for label in learner.identify(BANANA, language)} == words
        assert verdicts(learner, BANANA, "fruit", "mug", "hedgehog") == ["yes", "no", "no"]
