import pytest

from grounded_lang_ros.language import files, languages, parse, phrase
from grounded_lang_ros.language.claims import said_in
from grounded_lang_ros.language.naming import Name, Wording


@pytest.mark.parametrize(
    ("language", "thing", "phrases"),
    [
        ("en", Name("carrot", "red"), "a red carrot | the red carrot | one red carrot | two red carrots"),
        ("en", Name("box", "orange"), "an orange box | the orange box | one orange box | two orange boxes"),
        ("en", Name("umbrella"), "an umbrella | the umbrella | one umbrella | two umbrellas"),
        ("en", Name("battery", "used"), "a used battery | the used battery | one used battery | two used batteries"),
        ("en", Name(quality="blue"), "something blue | the blue one | one blue thing | two blue things"),
        ("en", Name("tomato"), "a tomato | the tomato | one tomato | two tomatoes"),
        ("en", Name("knife"), "a knife | the knife | one knife | two knives"),
        ("es", Name("taza", "rojo"), "una taza roja | la taza roja | una taza roja | dos tazas rojas"),
        ("es", Name("cubo", "roja"), "un cubo rojo | el cubo rojo | un cubo rojo | dos cubos rojos"),
        ("es", Name("limón", "azul"), "un limón azul | el limón azul | un limón azul | dos limones azules"),
        ("es", Name("lápiz", "rosa"), "un lápiz rosa | el lápiz rosa | un lápiz rosa | dos lápices rosas"),
        ("es", Name("vaso", "gris"), "un vaso gris | el vaso gris | un vaso gris | dos vasos grises"),
        ("es", Name("llave", "negro", True), "una llave negra | la llave negra | una llave negra | dos llaves negras"),
        ("es", Name(quality="verde"), "algo verde | el verde | un objeto verde | dos objetos verdes"),
        ("fr", Name("tasse", "vert"), "une tasse verte | la tasse verte | une tasse verte | deux tasses vertes"),
        ("fr", Name("bol", "blanche"), "un bol blanc | le bol blanc | un bol blanc | deux bols blancs"),
        ("fr", Name("couteau", "gris"), "un couteau gris | le couteau gris | un couteau gris | deux couteaux gris"),
        ("fr", Name("éponge", "", True), "une éponge | l'éponge | une éponge | deux éponges"),
        ("hi", Name("केला", "हरी"), "एक हरा केला | हरा केला | एक हरा केला | दो हरे केले"),
        ("hi", Name("कप", "गुलाबी"), "एक गुलाबी कप | गुलाबी कप | एक गुलाबी कप | दो गुलाबी कप"),
        ("hi", Name(quality="लाल"), "कुछ लाल | लाल वाला | एक लाल चीज़ | दो लाल चीज़ें"),
    ],
)
def test_articles_qualities_and_numbers_agree_with_the_name(language, thing, phrases):
    wording = Wording(language)
    made = wording.indefinite(thing), wording.definite(thing), wording.counted(thing, 1), wording.counted(thing, 2)
    replies = [wording.say("listed", thing=words) for words in made]
    assert replies == [phrase("listed", language, thing=words) for words in phrases.split(" | ")]


@pytest.mark.parametrize(
    ("language", "thing", "quality", "phrases"),
    [
        ("en", Name("cup"), "green", ["the green one", "the one on the right"]),
        ("es", Name("taza"), "blanco", ["la blanca", "la que está a la derecha"]),
        ("fr", Name("tasse"), "violet", ["la violette", "celle qui est à droite"]),
        ("fr", Name("bol"), "verte", ["le vert", "celui qui est à droite"]),
        ("hi", Name("कटोरी"), "नीला", ["नीली वाली", "दाईं ओर वाली"]),
    ],
)
def test_the_choices_of_a_question_agree_with_the_name_that_they_leave_out(language, thing, quality, phrases):
    wording = Wording(language)
    assert [wording.the_one(thing, quality), wording.the_one_at(thing, "right")] == phrases


@pytest.mark.parametrize(
    ("language", "thing", "landmark", "ending"),
    [
        ("en", Name("egg"), Name("bowl", "blue"), "an egg, to the left of the blue bowl."),
        ("es", Name("taza"), Name("plato", "azul"), "una taza, a la izquierda del plato azul."),
        ("fr", Name("tasse"), Name("bol"), "une tasse, à gauche du bol."),
        ("fr", Name("bol"), Name("assiette"), "un bol, à gauche de l'assiette."),
        ("hi", Name("कप"), Name("केला", "पीला"), "पीले केले के बाईं ओर"),
    ],
)
def test_a_place_is_joined_to_its_landmark_as_the_language_does(language, thing, landmark, ending):
    wording = Wording(language)
    assert ending in wording.say("found_at", thing=wording.indefinite(thing), place=wording.relation("left", landmark))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("the stapler is black", "black stapler"),
        ("this is Priya's notebook", "Priya’s notebook"),
        ("this is my blue cup", "your blue cup"),
        ("this is a cup, not a mug", "cup, not mug"),
        ("la grapadora es negra", "grapadora negra"),
        ("este es el cuaderno de Lucía", "cuaderno de Lucía"),
        ("la tasse est bleue", "tasse bleue"),
        ("यह एक नीला कप है", "नीला कप"),
    ],
)
def test_a_lesson_is_said_back_as_a_noun_phrase(text, words):
    sentence = parse(text)
    assert Wording(sentence.language).said(said_in(sentence.acts)) == words


@pytest.mark.parametrize(
    ("text", "named"),
    [("es una llave", "una llave"), ("es un mapa", "un mapa"), ("c'est une pomme", "une pomme")],
)
def test_the_teachers_article_gives_a_gender_that_the_ending_hides(text, named):
    sentence = parse(text)
    [term] = said_in(sentence.acts).terms
    assert Wording(sentence.language).indefinite(Name(term.form, feminine=term.feminine)) == named


def test_a_count_past_ten_is_in_figures():
    assert [Wording("en").counted(Name("cup"), count) for count in (10, 11)] == ["ten cups", "11 cups"]


@pytest.mark.parametrize("language", languages())
def test_every_language_can_word_each_side_and_relation(language):
    ours, english = (files.language_file(code)["wording"] for code in (language, "en"))
    assert [ours[part].keys() for part in ("sides", "relations")] == [
        english["sides"].keys(),
        english["relations"].keys(),
    ]
