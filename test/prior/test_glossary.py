"""The common words, and how the robot says them."""

import pytest

from grounded_lang_ros.language import languages
from grounded_lang_ros.language.naming import Name, Wording
from grounded_lang_ros.prior.glossary import glossary


@pytest.mark.parametrize(
    ("language", "form", "english"),
    [
        ("en", "knives", "knife"),
        ("en", "tennis balls", "tennis ball"),
        ("es", "platanos", "banana"),
        ("es", "pelotas de tenis", "tennis ball"),
        ("fr", "couteaux", "knife"),
        ("hi", "केले", "banana"),
    ],
)
def test_a_plural_or_a_translation_means_the_same_things(language, form, english):
    assert glossary().sense(form, language, True) == glossary().listed(english, "en")


@pytest.mark.parametrize(
    ("language", "name", "quality", "phrases"),
    [
        ("en", "scissors", "red", ["red scissors", "the red scissors", "two pairs of red scissors"]),
        ("en", "rice", "", ["rice", "the rice", "two lots of rice"]),
        ("en", "utensil", "", ["a utensil", "the utensil", "two utensils"]),
        ("en", "scarf", "orange", ["an orange scarf", "the orange scarf", "two orange scarves"]),
        ("es", "tijeras", "rojo", ["unas tijeras rojas", "las tijeras rojas", "dos pares de tijeras rojas"]),
        ("es", "leche", "blanco", ["leche blanca", "la leche blanca", "dos unidades de leche blanca"]),
        ("es", "pelota de golf", "", ["una pelota de golf", "la pelota de golf", "dos pelotas de golf"]),
        ("es", "calcetín", "azul", ["un calcetín azul", "el calcetín azul", "dos calcetines azules"]),
        ("es", "hacha", "rojo", ["un hacha roja", "el hacha roja", "dos hachas rojas"]),
        ("fr", "ciseaux", "jaune", ["des ciseaux jaunes", "les ciseaux jaunes", "deux paires de ciseaux jaunes"]),
        ("fr", "riz", "", ["du riz", "le riz", "deux lots de riz"]),
        ("fr", "huile", "", ["de l'huile", "l'huile", "deux lots d'huile"]),
        ("fr", "boîte à outils", "", ["une boîte à outils", "la boîte à outils", "deux boîtes à outils"]),
        ("fr", "bocal", "brun", ["un bocal brun", "le bocal brun", "deux bocaux bruns"]),
        ("hi", "चावल", "", ["चावल", "चावल", "दो नग चावल"]),
        ("hi", "बोतल", "पीला", ["एक पीली बोतल", "पीली बोतल", "दो पीली बोतल"]),
        ("hi", "मग", "स्लेटी", ["एक स्लेटी मग", "स्लेटी मग", "दो स्लेटी मग"]),
    ],
)
def test_a_common_name_has_its_own_article_gender_and_plural(language, name, quality, phrases):
    wording = Wording(language)
    thing = Name(name, quality, glossary().is_feminine(name, language), glossary().number(name, language))
    made = wording.indefinite(thing), wording.definite(thing), wording.counted(thing, 2)
    assert [wording.say("listed", thing=words) for words in made] == [
        wording.say("listed", thing="@").replace("@", words) for words in phrases
    ]


def test_a_hindi_landmark_changes_only_the_ends_of_its_words():
    assert Wording("hi").relation("on", Name("केला", "लाल")) == "लाल केले के ऊपर"


def test_no_english_name_that_is_a_plural_is_given_an_article():
    plurals = {one.form for one in glossary().names["en"] if one.form.endswith("s") and not one.form.endswith("ss")}
    assert {form for form in plurals if not glossary().number(form, "en")} == {"cactus", "thermos"}


@pytest.mark.parametrize("language", languages())
def test_every_sort_of_thing_has_a_name_in_every_language(language):
    named = {thing for one in glossary().names[language] for thing in one.sense.things}
    assert named == set(range(len(glossary().looks)))
