import dataclasses
import random

import numpy as np
import pytest
from support.transcripts import forms_in, mentions_of, shown_as, transcript_of

from grounded_lang_ros.language import Description, TextSettings, Transcript, phrase


def apart(*texts):
    """Each text said of an object of its own."""
    return [(f"object{number}", text) for number, text in enumerate(texts)]


def together(*texts):
    return [("object", text) for text in texts]


@pytest.mark.parametrize(
    ("language", "forms"),
    [
        ("en", "tomato tomatoes tomatoe"),
        ("en", "triangle triangular"),
        ("es", "plátano platano PLÁTANOS"),
        ("es", "amarillo amarillas"),
        ("es", "uva uvas"),
        ("es", "lápiz lápices"),
        ("es", "berenjena verengena"),
        ("hi", "पीला पीले पीली पिला peela pila peele"),
        ("hi", "नींबू निम्बू नीबू nimbu neemboo"),
        ("hi", "टमाटर tamatar tamaatar"),
        ("hi", "बैंगन बैगन baingan"),
        ("hi", "आलू aloo aalu"),
        ("hi", "सफ़ेद सफेद safed"),
        ("hi", "त्रिकोण त्रिकोणीय"),
        ("fr", "blanc blanche blancs"),
        ("fr", "bleu bleues"),
        ("fr", "carré carrée carre"),
    ],
)
def test_forms_of_a_word_are_one_word_whichever_was_taught(language, forms):
    forms = forms.lower().split()
    assert len(mentions_of(apart(*forms), language).words) == 1
    for taught in forms:
        mentions = mentions_of(apart(taught), language)
        assert [mentions.lookup(form, language) for form in forms] == [(0,)] * len(forms)


@pytest.mark.parametrize(
    ("language", "common", "rare"),
    [
        ("en", "lemon", "lime"),
        ("en", "peas", "pear"),
        ("en", "block", "black"),
        ("en", "glue", "blue"),
        ("en", "ripe", "underripe"),
        ("es", "limón", "lima"),
        ("es", "morado", "mora"),
        ("es", "pino", "piña"),
        ("hi", "बैंगन", "बैंगनी"),
        ("hi", "baingan", "baingani"),
        ("hi", "बैंगन", "baingani"),
        ("hi", "केला", "काला"),
    ],
)
def test_words_that_look_alike_stay_apart_even_when_said_of_one_object(language, common, rare):
    assert mentions_of(together(common), language).lookup(rare, language) == ()
    assert len(mentions_of(together(*[common] * 9, rare), language).words) == 2


@pytest.mark.parametrize(
    ("word", "slip"),
    [("cabbage", "cababage"), ("eggplant", "eggplanet"), ("green", "isgreen"), ("red", "redcolour")],
)
def test_a_plain_slip_joins_its_word_once_said(word, slip):
    assert shown_as(mentions_of(apart(word, word, slip)), slip) == [word]
    assert mentions_of(apart(word, word)).lookup(slip, "en") == ()
    assert shown_as(mentions_of(apart(word, word, slip), repair=False), slip) == [slip]


def test_a_doubtful_slip_joins_only_if_said_of_the_same_objects():
    assert shown_as(mentions_of(together("tomato", "tomato", "tamato")), "tamato") == ["tomato"]
    assert shown_as(mentions_of(apart("blicket", "blicket", "blinket")), "blinket") == ["blinket"]
    assert len(mentions_of(together("silver", "silver", "a silver sliver")).words) == 2


def test_a_look_alike_said_of_several_other_objects_is_its_own_word():
    assert len(mentions_of(apart(*["blender"] * 9, *["bender"] * 3)).words) == 2


def test_words_of_one_root_part_when_each_has_uses_enough():
    assert len(mentions_of(apart(*["cylinder"] * 20, *["cylindrical"] * 9)).words) == 1
    assert len(mentions_of(apart(*["cylinder"] * 20, *["cylindrical"] * 10)).words) == 2


def test_a_run_on_is_split_only_on_good_evidence():
    mentions = mentions_of(together(*["a red cube"] * 4, "a redcube"))
    assert forms_in(mentions)[-1] == {"red", "cube"}
    mentions = mentions_of(apart(*["water"] * 4, *["a bottle"] * 4, "this is a waterbottle", "foodcan", "foodcup"))
    assert [shown_as(mentions, form) for form in ("waterbottle", "foodcan")] == [["waterbottle"], ["foodcan"]]


def test_a_run_on_in_a_question_is_split_only_if_its_words_were_said_in_a_row():
    mentions = mentions_of(apart("a water bottle", "pine", "an apple"))
    assert shown_as(mentions, "waterbottle") == ["water", "bottle"]
    assert mentions.lookup("pineapple", "en") == ()


@pytest.mark.parametrize(("normalize", "count"), [("none", 4), ("lemma", 2), ("stem", 3)])
def test_forms_are_kept_lemmatised_or_stemmed(normalize, count):
    assert len(mentions_of(apart("mouse", "mice", "cube", "cubes"), normalize=normalize).words) == count


def test_a_word_is_shown_in_the_form_that_people_used_most():
    assert shown_as(mentions_of(apart("amarillo", "amarillas", "amarillas"), "es"), "amarilla", "es") == ["amarillas"]


def test_negation_counts_against_a_word_and_background_not_at_all():
    mentions = mentions_of(
        together(
            "a banana that is not ripe, on a white table", "this is not a yellow lemon", "not a red cube, a blue cube"
        )
    )
    assert forms_in(mentions) == [{"banana"}, set(), {"blue", "cube"}]
    assert forms_in(mentions, "denied") == [{"ripe"}, {"lemon"}, {"red"}]
    assert mentions.corrections.tolist() == [False, True, True]


def test_without_syntax_a_description_is_a_bag_of_words_but_a_correction_still_corrects():
    mentions = mentions_of(together("a red object on a table", "this is not blue"), syntax=False)
    assert forms_in(mentions) == [{"red", "object", "table"}, set()]
    assert forms_in(mentions, "denied") == [set(), {"blue"}]


def test_stop_words_can_be_kept():
    mentions = mentions_of(together("this is a red cube"), stop_words=False)
    assert [mentions.words[word].form for word in mentions.tokens(0)] == ["this", "is", "a", "red", "cube"]


def test_domain_stop_words_are_the_tokens_said_of_most_objects():
    mentions = mentions_of(apart(*(f"a toy w{number}" for number in range(8))), domain_stop_share=0.2)
    assert [word.form for word in mentions.domain_stop_words] == ["a", "toy"]
    assert mentions.lookup("toy", "en") == ()
    assert len(mentions.words) - len(mentions.parts) == 8


@pytest.mark.parametrize(
    ("language", "text", "claims"),
    [
        ("en", "no not red blue", {"red": True, "blue": False}),
        ("en", "this is nto red", {"red": True}),
        ("en", "it looks like a banana but it is a cube", {"cube": False}),
        ("en", "this is the same colour as the ball", {}),
        ("en", "this one is purple and that one is grey", {"purple": False}),
        ("en", "this is a cup and the plate is blue", {"cup": False}),
        ("en", "this is a green, no, blue sponge", {"blue": False, "sponge": False}),
        ("en", "this is the cup behind the plate", {"cup": False}),
        ("en", "[BLANK_AUDIO]", {}),
        ("es", "este es morado y ese es gris", {"morado": False}),
        ("fr", "celui-ci est violet et celui-là est gris", {"violet": False}),
        ("hi", "यह बैंगनी है और वह भूरा है", {"बैंगनी": False}),
        ("en", "undo", {}),
        ("en", "123", {}),
        ("es", "no creo que sea rojo", {"rojo": True}),
        ("hi", "मुझे नहीं लगता कि यह लाल है", {"लाल": True}),
        ("fr", "je ne pense pas que ce soit rouge", {"rouge": True}),
    ],
)
def test_a_stored_sentence_denies_and_affirms_only_what_was_meant(language, text, claims):
    mentions = mentions_of(together(text), language)
    [said], [denied] = forms_in(mentions), forms_in(mentions, "denied")
    assert (said, denied) == tuple({form for form in claims if claims[form] is negated} for negated in (False, True))


def test_what_an_answer_settles_stands_in_for_its_text():
    transcript = Transcript(TextSettings())
    transcript.add(Description(0, "object", "no, not really", "en", prompted=True, settles=("-left", "top")))
    assert (forms_in(transcript.mentions()), forms_in(transcript.mentions(), "denied")) == ([{"top"}], [{"left"}])


def test_small_talk_has_no_words_but_any_other_text_has():
    talk = ["thanks", "yes", phrase("learned", "en", words="red cube")]
    mentions = mentions_of(together(*talk, "this is nice", "Lemons are sour", "is it a lime?"))
    assert forms_in(mentions) == [set()] * len(talk) + [{"nice"}, {"lemons", "sour"}, {"lime"}]


@pytest.mark.parametrize(
    ("language", "text", "names", "qualities"),
    [
        ("en", "a red cube", "cube", "red"),
        ("en", "this is yellow", "", "yellow"),
        ("en", "no, that is a lime", "lime", ""),
        ("en", "a round object", "", "round"),
        ("en", "wug", "", ""),
        ("es", "un cubo rojo", "cubo", "rojo"),
        ("hi", "पीले रंग का एक केला", "केला", "पीले"),
    ],
)
def test_grammar_tells_names_from_qualities(language, text, names, qualities):
    mentions = mentions_of(together(text), language)
    for counts, expected in ((mentions.naming, names), (mentions.qualifying, qualities)):
        assert " ".join(mentions.words[word].form for word in np.flatnonzero(counts)) == expected


def test_one_transcript_keeps_languages_apart():
    transcript = transcript_of(together("a red cube"))
    transcript.add(Description(1, "object", "una red", "es"))
    mentions = transcript.mentions()
    assert mentions.languages.tolist() == ["en", "es"]
    assert {mentions.words[mentions.lookup("red", code)[0]].language for code in ("en", "es")} == {"en", "es"}
    assert mentions.lookup("cube", "es") == ()


def test_striking_a_words_forms_removes_it_with_its_slips():
    lines = together("a red tomato", "tomatoes", "a tamato")
    transcript = transcript_of(lines)
    before = transcript.mentions()
    for number, form in before.forms(*before.lookup("tomato", "en")):
        transcript.add(Description(number, *lines[number], "en", struck=frozenset({form})))
    assert forms_in(transcript.mentions()) == [{"red"}, set(), set()]


def contents(mentions):
    arrays = mentions.said.toarray(), mentions.denied.toarray(), mentions.weights, mentions.objects, mentions.naming
    lookups = [mentions.lookup(form, "en") for form in ("tamato", "redcube", "triangular", "wug")]
    return mentions.words, mentions.object_ids, lookups, [array.tolist() for array in arrays]


def test_mentions_depend_only_on_the_descriptions_held_and_never_change():
    rng = random.Random(0)
    texts = ["a red cube", "tomato", "tomatoes", "tamato", "redcube", "not red", "triangle", "isred", "thanks"]
    held = [Description(n, rng.choice("abc"), rng.choice(texts), "en", rng.choice(["", "p", "q"])) for n in range(80)]
    orderly, shuffled = Transcript(TextSettings()), Transcript(TextSettings())
    for description in held[:40]:
        orderly.add(description)
    early = orderly.mentions()
    for description in held[40:]:
        orderly.add(description)
    for description in rng.sample(held, len(held)):
        shuffled.add(dataclasses.replace(description, id=description.id + 100, text="a triangular wug"))
        shuffled.add(description)
        shuffled.mentions()
    shuffled.remove(range(100, 200))
    assert contents(shuffled.mentions()) == contents(orderly.mentions())
    shuffled.remove(range(40, 80))
    assert contents(shuffled.mentions()) == contents(early)


def test_an_empty_transcript_has_an_empty_table():
    mentions = Transcript(TextSettings(domain_stop_share=0.02)).mentions()
    assert mentions.said.shape == (0, 0)
    assert (mentions.lookup("red", "en"), list(mentions.suspects())) == ((), [])
