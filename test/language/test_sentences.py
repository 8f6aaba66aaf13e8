import itertools
import random
import shutil
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest
from grounded_lang_ros.language.grammar import grammar_of

from grounded_lang_ros.errors import SentenceError
from grounded_lang_ros.language import MAX_CHARACTERS, Intent, files, join_words, languages, parse, phrase, spell

LINES = Path(__file__).with_name("sentences.txt").read_text("utf-8").splitlines()
CASES = [[part.strip() for part in line.split("|")] for line in LINES if not line.startswith("#")]


def written(sentence):
    return " ".join("/".join("-" * term.negated + term.form for term in clause) for clause in sentence.clauses)


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case[0]}: {case[1]}")
def test_a_sentence_has_its_intent_and_clauses(case):
    language, text, intent, *clauses = case
    sentence = parse(text, language)
    assert sentence.intent is Intent(intent)
    assert [written(sentence)][: len(clauses)] == clauses


def test_the_language_is_detected_from_two_words_or_more():
    wrong = [text for language, text, *_ in CASES if " " in text and parse(text).language != language]
    assert wrong == []


@pytest.mark.parametrize("text", ["no", "wug", "cubo rojo"])
def test_the_default_language_wins_a_tie(text):
    assert parse(text, default="es").language == "es"


@pytest.mark.parametrize("text", ["tan", "a van", "dice", "a fin", "rubber band", "car", "a log", "mat", "a pan"])
def test_an_english_name_is_not_taken_for_another_languages_grammar(text):
    sentence = parse(text)
    assert (sentence.language, sentence.intent) == ("en", Intent.DESCRIBE)


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en", "big small round long top half can orange light watch back left open flat thin little piece"),
        ("es", "grande pequeño redondo largo medio mitad bajo alto claro sobre naranja lata cara té vela uña"),
        ("hi", "बड़ा छोटा गोल लंबा आधा हल्का आम नारंगी हरा बस bada gol aam"),
        ("fr", "grand petit rond long demi clair or maïs thé dé montre orange"),
    ],
)
def test_no_word_that_can_be_seen_is_a_stop_word(language, words):
    for word in words.split():
        assert written(parse(phrase("affirm", language, word=word), language)) == word
        assert written(parse(phrase("deny", language, word=word), language)) == f"-{word}"


def test_invented_words_are_read_as_real_ones_are():
    renamed = {"yellow": "wug", "red": "dax", "green": "fep", "cube": "blicket", "lime": "toma", "banana": "zorp"}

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
    assert (parse(text).intent, parse(text).kind) == (Intent.IDENTIFY, kind)


@pytest.mark.parametrize("text", ["¿Es un plátano?", "यह सफ़ेद नींबू है।"])
def test_unicode_forms_and_invisible_characters_change_nothing(text):
    assert parse("\ufeff" + unicodedata.normalize("NFD", text).replace(" ", "\u200d\u00a0")) == parse(text)


@pytest.mark.parametrize("language", languages())
def test_the_robots_replies_teach_nothing_however_they_are_heard(language):
    replies = files.language_file(language)["replies"]
    assert replies.keys() == files.language_file("en")["replies"].keys()
    for key in replies.keys() - {"affirm", "deny"}:
        reply = phrase(key, language, words="red cube", word="red", count=2)
        spoken = "".join(" " if unicodedata.category(letter)[0] == "P" else letter for letter in reply.lower())
        for text, heard_as in itertools.product((reply, spoken), (None, *languages())):
            assert parse(text, heard_as).intent is Intent.NONE, text


def test_words_are_spelled_in_the_speakers_language():
    assert spell(parse("is it a red or green cube").clauses, "en") == "red or green cube"
    assert spell(parse("लाल नहीं है").clauses, "hi") == "लाल नहीं"
    assert join_words(["rojo", "liso", "largo"], "es") == "rojo, liso y largo"
    assert spell(parse(" ".join(f"w{n}" for n in range(50))).clauses, "en").endswith("w7 …")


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
    assert spell(sentence.clauses, sentence.language) == spelled


@pytest.mark.parametrize("default", languages())
def test_commands_and_numbers_teach_nothing_whatever_the_default_language(default):
    texts = "quit exit undo stop help cancel salir deshacer cancelar रुको रद्द quitter annuler 123 12.5 १२३"
    assert [text for text in texts.split() if parse(text, default=default).intent is not Intent.NONE] == []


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


@pytest.mark.timeout(120)
@pytest.mark.parametrize("language", languages())
def test_no_repetition_of_listed_words_traps_a_pattern(language):
    """A pattern that can match a run of words in two ways takes for ever to give up on it."""
    rng = random.Random(0)
    one_of_each = [*{symbol: word for word, symbol in grammar_of(language)._symbols.items()}.values(), "wug"]
    openings = sorted({" ".join(text.split()[:n]) for code, text, *_ in CASES if code == language for n in (0, 1, 2)})
    for opening, word in itertools.product(openings[:: len(openings) // 20], one_of_each):
        run = f"{word} {rng.choice((word, word, rng.choice(one_of_each)))} " * 20
        assert parse(f"{opening} {run} {rng.choice(one_of_each)}", language).language == language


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
