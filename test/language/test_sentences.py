import itertools
import random
import re
import shutil
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest
from support.meanings import rows_of, words_in, written_acts, written_words

from grounded_lang_ros.errors import SentenceError
from grounded_lang_ros.language import (
    MAX_CHARACTERS,
    Intent,
    Term,
    files,
    join_words,
    languages,
    likeliest,
    parse,
    phrase,
    readings,
    spell,
)
from grounded_lang_ros.language.text import words_of

CASES = rows_of(Path(__file__).with_name("sentences.txt"))
MEANINGS = rows_of(Path(__file__).with_name("meanings.txt"))


def written(sentence):
    return written_words(words_in(sentence))


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case[0]}: {case[1]}")
def test_a_sentence_has_its_intent_and_clauses(case):
    language, text, intent, *clauses = case
    sentence = parse(text, language)
    assert sentence.intent is Intent(intent)
    assert [written(sentence)][: len(clauses)] == clauses


@pytest.mark.parametrize("case", MEANINGS, ids=lambda case: f"{case[0]}: {case[1]}")
def test_a_whole_sentence_has_its_acts_and_referents(case):
    language, text, meaning = case
    assert written_acts(parse(text, language)) == meaning


def test_the_language_is_detected_from_two_words_or_more():
    wrong = [text for language, text, *_ in CASES if " " in text and parse(text).language != language]
    assert wrong == []


@pytest.mark.parametrize("text", ["no", "wug", "cubo rojo"])
def test_the_default_language_wins_a_tie(text):
    assert parse(text, default="es").language == "es"


@pytest.mark.parametrize(
    ("text", "chosen", "language"),
    [
        ("this is a teapot", "es", "en"),
        ("esto es una tetera", "en", "es"),
        ("où est la tasse", "hi", "fr"),
        ("यह केतली है", "fr", "hi"),
        ("tetera gris", "fr", "fr"),
        ("a teapot", "es", "es"),
    ],
)
def test_a_chosen_language_gives_way_only_to_plain_evidence(text, chosen, language):
    assert parse(text, chosen).language == language


def test_bare_words_are_in_the_language_that_taught_them_or_else_in_the_conversations():
    choices = readings("tetera plateada")
    assert likeliest(choices, lambda *word: word == ("tetera", "es"), "fr", "en").language == "es"
    assert likeliest(choices, lambda *_: False, "fr", "en").language == "fr"
    assert likeliest(readings("this is a tetera"), lambda *word: word == ("tetera", "es"), "es").language == "en"


@pytest.mark.parametrize(
    ("text", "name", "addressed", "meaning"),
    [
        ("robot, this is a fork", "", True, "describe this = fork"),
        ("this is a fork, Tin Man", "Tin Man", True, "describe this = fork"),
        ("this is a fork", "Tin Man", False, "describe this = fork"),
        ("Rosita, dame el tenedor", "rosita", True, "find tenedor"),
        ("passe-moi le bol, Nono", "Nono", True, "find bol"),
        ("रोबोट, चम्मच लाओ", "Nono", True, "find चम्मच"),
    ],
)
def test_the_robots_name_calls_it_and_is_no_word(text, name, addressed, meaning):
    [sentence] = readings(text, name=name)
    assert (sentence.addressed, written_acts(sentence)) == (addressed, meaning)


@pytest.mark.parametrize("text", ["tan", "a van", "a fin", "rubber band", "a log", "mat", "a pan"])
def test_an_english_name_is_not_taken_for_another_languages_grammar(text):
    sentence = parse(text)
    assert (sentence.language, sentence.intent) == ("en", Intent.DESCRIBE)


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en", "big small round long half can orange light watch open flat thin little piece"),
        ("es", "grande pequeño redondo largo medio mitad bajo alto claro sobre naranja lata cara té vela uña"),
        ("hi", "बड़ा छोटा गोल लंबा आधा हल्का आम नारंगी हरा bada gol aam"),
        ("fr", "grand petit rond long demi clair or maïs thé dé montre orange"),
    ],
)
def test_no_word_that_can_be_seen_is_a_stop_word(language, words):
    for word in words.split():
        assert written(parse(phrase("affirm", language, word=word), language)) == word
        assert written(parse(phrase("deny", language, word=word), language)) == f"-{word}"


def test_invented_words_are_read_as_real_ones_are():
    renamed = {"yellow": "wug", "red": "dax", "green": "fep", "cube": "blicket", "lime": "tolo", "banana": "zorp"}

    def rename(text):
        for real, invented in renamed.items():
            text = text.replace(real, invented) if "coloured" not in text else text
        return text

    for language, text, *_ in CASES:
        if language == "en" and rename(text) != text:
            real, invented = parse(text, "en"), parse(rename(text), "en")
            assert (invented.intent, written(invented)) == (real.intent, rename(written(real)))


@pytest.mark.parametrize(
    ("text", "kind"),
    [("what colour is it", "color"), ("qué forma tiene", "shape"), ("इसका रंग क्या है", "color"), ("what is it", "")],
)
def test_a_question_may_ask_for_one_kind_of_word(text, kind):
    assert [(act.intent, act.kind) for act in parse(text).acts] == [(Intent.IDENTIFY, kind)]


@pytest.mark.parametrize("text", ["¿Es un plátano?", "यह सफ़ेद नींबू है।"])
def test_unicode_forms_and_invisible_characters_change_nothing(text):
    assert parse("\ufeff" + unicodedata.normalize("NFD", text).replace(" ", "\u200d\u00a0")) == parse(text)


@pytest.mark.parametrize("language", languages())
def test_the_robots_replies_teach_nothing_however_they_are_heard(language):
    replies = files.language_file(language)["replies"]
    assert replies.keys() == files.language_file("en")["replies"].keys()
    for key in replies.keys() - {"affirm", "deny"}:
        reply = phrase(key, language, words="red cube", word="red", thing="a red cube", place="on the left")
        spoken = "".join(" " if unicodedata.category(letter)[0] == "P" else letter for letter in reply.lower())
        for text, heard_as in itertools.product((reply, spoken), (None, *languages())):
            assert parse(text, heard_as).intent is Intent.NONE, text


def test_words_are_spelled_in_the_speakers_language():
    assert spell(words_in(parse("is it a red or green cube")), "en") == "red or green cube"
    assert spell(words_in(parse("लाल नहीं है")), "hi") == "लाल नहीं"
    assert join_words(["rojo", "liso", "largo"], "es") == "rojo, liso y largo"
    assert spell([[Term(f"w{n}")] for n in range(50)], "en").endswith("w7 …")


@pytest.mark.parametrize(
    ("text", "spelled"),
    [
        ("this is not red it is blue", "blue, not red"),
        ("this is neither red nor green", "not red, not green"),
        ("no es rojo es un cubo azul", "cubo azul, no rojo"),
        ("यह लाल नहीं नीला है", "नीला, लाल नहीं"),
    ],
)
def test_a_denial_is_spelled_apart_from_what_is_affirmed(text, spelled):
    sentence = parse(text)
    assert spell(words_in(sentence), sentence.language) == spelled


@pytest.mark.parametrize("default", languages())
def test_commands_and_numbers_teach_nothing_whatever_the_default_language(default):
    texts = "quit exit undo stop help cancel salir deshacer cancelar रुको रद्द quitter annuler 123 12.5 १२३"
    assert [
        text for text in texts.split() if parse(text, default=default).intent not in (Intent.NONE, Intent.UNDO)
    ] == []


@pytest.mark.parametrize(
    ("text", "language", "cause"),
    [
        (" \n", "en", "empty"),
        ("a" * (MAX_CHARACTERS + 1), "en", "limit"),
        ("red", "tlh", "en, es, fr, hi"),
        ("red", "../en", "no language"),
        ("pl\ufffdtano", "es", "UTF-8"),
        ("pl\udce1tano", "es", "UTF-8"),
        (b"red", "en", "must be text"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_bad_input_is_refused_with_its_cause(text, language, cause):
    with pytest.raises(SentenceError, match=cause):
        parse(text, language)


def test_a_locale_names_its_language():
    assert parse("rojo", "es_MX").language == parse("rojo", "ES").language == "es"


def listed_words(language):
    """Return the words and phrases of each class of the language's file."""
    classes = files.language_file(language)["words"].values()
    listings = (text for one in classes for text in (one.values() if isinstance(one, dict) else [one]))
    return [[re.sub(r"/\S+", "", entry) for entry in files.entries(listing)] for listing in listings]


@pytest.mark.parametrize("language", languages())
def test_any_word_salad_is_read_and_no_word_is_made_up(language):
    rng = random.Random(0)
    classes = [
        *listed_words(language),
        *[["wug", "dax", "blicket"]] * 12,
        *[[",", ".", "?", "-", "[", ")", "'s", "7"]] * 6,
    ]
    sayings = [text.split() for code, text, *_ in MEANINGS if code == language]
    for _ in range(1500):
        words = list(rng.choice(sayings)) if rng.random() < 0.5 else []
        for _ in range(rng.randint(1, 3 if words else 12)):
            words.insert(rng.randint(0, len(words)), rng.choice(rng.choice(classes)))
        text = " ".join(words)
        referents = [one for act in parse(text, language).acts for one in act.said.with_landmarks()]
        assert {word for one in referents for form in one.forms for word in words_of(form)} <= set(words_of(text)), text


@pytest.mark.timeout(120)
@pytest.mark.parametrize("language", languages())
def test_the_longest_repetition_of_a_listed_word_is_read_to_its_end(language):
    """A long chain of "behind the wug" nests as deeply as it is long, and one of "or" multiplies out."""
    for word, *_ in listed_words(language):
        run = " ".join(f"{word} {word * (n % 7 == 6)} w{n}" for n in range(1000))[: MAX_CHARACTERS - 50]
        sentence = parse(f"{run}. {phrase('affirm', language, word='blicket')}", language)
        assert any("blicket" in act.said.forms for act in sentence.acts), word


def test_parsing_and_replying_load_no_numerical_library():
    code = "import sys; from grounded_lang_ros.language import parse; parse('red'); sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=files.FOLDER.parents[2], check=False).returncode == 0


@pytest.mark.parametrize(("change", "printed"), [(("stemmer:", "stemmer:"), "ask"), (("head:", "tail:"), "lacks head")])
def test_a_further_language_is_one_data_file(tmp_path, change, printed):
    shutil.copytree(files.FOLDER, tmp_path, dirs_exist_ok=True)
    (tmp_path / "xx.yaml").write_text((tmp_path / "fr.yaml").read_text("utf-8").replace(*change), "utf-8")
    code = (
        "import pathlib, sys; from grounded_lang_ros.language import files, parse;"
        "files.FOLDER = pathlib.Path(sys.argv[1]); print(parse('est-ce rouge', 'xx').intent.value)"
    )
    command = [sys.executable, "-c", code, tmp_path]
    result = subprocess.run(command, cwd=files.FOLDER.parents[2], capture_output=True, text=True, check=False)
    assert printed in (result.stdout or result.stderr).splitlines()[-1]
