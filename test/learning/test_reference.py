"""Finding things by their place, on a simulated table whose x is the camera's right and whose y points away."""

import random

import pytest
from support.things import view_of

from grounded_lang_ros import GroundedLangError, Learner, View
from grounded_lang_ros.errors import SentenceError
from grounded_lang_ros.language import MAX_CHARACTERS
from grounded_lang_ros.language.files import entries
from grounded_lang_ros.sources.simulation import Thing, render

THINGS = {
    "left": Thing("cube", "red", -0.24, -0.08),
    "middle": Thing("cube", "blue", -0.02, -0.14, scale=0.8),
    "right": Thing("cube", "red", 0.24, -0.02, scale=1.25),
    "near_ball": Thing("ball", "green", -0.13, -0.11),
    "far_ball": Thing("ball", "blue", 0.22, 0.18),
    "banana": Thing("banana", "yellow", -0.2, 0.16),
}
LESSONS = {
    ("red", "cube"): ("this is a red cube", "es un cubo rojo", "c'est un cube rouge", "यह लाल घन है"),
    ("blue", "cube"): ("this is a blue cube", "es un cubo azul", "c'est un cube bleu", "यह नीला घन है"),
    ("blue", "ball"): ("this is a blue ball", "es una pelota azul", "c'est une balle bleue", "यह नीली गेंद है"),
    ("green", "ball"): ("this is a green ball", "es una pelota verde", "c'est une balle verte", "यह हरी गेंद है"),
    ("yellow", "banana"): ("a yellow banana", "es un plátano amarillo", "c'est une banane jaune", "यह पीला केला है"),
}


@pytest.fixture(scope="module")
def views():
    frame = render(list(THINGS.values()))
    return {name: frame.view(number) for number, name in enumerate(THINGS)}


@pytest.fixture(scope="module")
def taught(views):
    with Learner() as learner:
        for thing, texts in LESSONS.items():
            name = " ".join(thing)
            learner.show(name, view_of(*thing))
            for text in texts:
                learner.tell(name, text)
        for name, thing in THINGS.items():
            learner.show(f"{thing.color} {thing.shape}", views[name])
        yield learner


@pytest.fixture
def find(taught, views):
    def find(text, among=THINGS, **options):
        names = {views[name]: name for name in among}
        return " ".join(sorted(names[match.view] for match in taught.find(names, text, **options)))

    return find


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("the red cube", "left right"),
        ("the red cube on the left", "left"),
        ("the rightmost cube", "right"),
        ("the second cube from the left", "middle"),
        ("the third cube from the right", "left"),
        ("the fourth cube from the right", ""),
        ("the cube in the middle", "middle"),
        ("the ball at the back", "far_ball"),
        ("the ball nearest to you", "near_ball"),
        ("the two cubes nearest to you", "left middle"),
        ("the ball furthest from the banana", "far_ball"),
        ("the cube closest to the blue ball", "right"),
        ("the cube left of the green ball", "left"),
        ("the cube behind the banana", ""),
        ("the red cube next to the green ball", "left"),
        ("the ball that is not next to the blue cube", "far_ball"),
        ("the thing between the blue cube and the leftmost cube", "near_ball"),
        ("the ball behind the cube on the right", "far_ball"),
        ("the cube in front of the ball furthest from you", "right"),
        ("the ball on the banana", ""),
        ("the cube between the balls", "middle"),
        ("the cube that is not on the left", "middle right"),
        ("the cube that is not red and not on the left", "middle"),
        ("the two cubes on the left", "left middle"),
        ("the second biggest cube", "left"),
        ("all the cubes except the blue one", "left right"),
        ("everything but the cubes", "banana far_ball near_ball"),
        ("the biggest cube", "right"),
        ("the small cube", "middle"),
        ("the smaller red cube", "left"),
        ("a cube taller than the blue cube", "left right"),
        ("robot, could you get me something yellow from the table", "banana"),
        ("bring me the banana and the green ball", "banana near_ball"),
        ("get a red cube, but not the one on the left", "right"),
        ("don't take the blue ball. Take the other ball", "near_ball"),
        ("There are two red cubes. Pick up the one on the right.", "right"),
        ("I need a ball. It is behind a red cube.", "far_ball"),
        ("I need a ball. It is green.", "near_ball"),
        ("get the red cube, no, the blue one", "middle"),
        ("get the cube on the left, sorry, on the right", "right"),
        ("the leftmost cube or the rightmost one", "left right"),
        ("dame el cubo rojo de la derecha", "right"),
        ("el segundo cubo desde la izquierda", "middle"),
        ("la pelota que está detrás del cubo más grande", "far_ball"),
        ("tráeme el plátano y la pelota verde", "banana near_ball"),
        ("le cube à gauche de la balle verte", "left"),
        ("passe-moi le plus petit cube", "middle"),
        ("la balle la plus proche de toi", "near_ball"),
        ("दाईं ओर वाला लाल घन लाओ", "right"),
        ("सबसे छोटा घन दो", "middle"),
        ("हरी गेंद के बाईं ओर वाला घन ढूंढो", "left"),
        ("केला और हरी गेंद लाओ", "banana near_ball"),
    ],
)
def test_a_request_finds_just_what_it_means(find, text, meant):
    assert find(text) == meant


@pytest.mark.parametrize(
    "text",
    [
        "the cube under the giraffe",
        "the cube that is not next to the giraffe",
        "the ball from the kitchen",
        "the ball without a dent",
        "the ball with the sticker",
        "the ball that Maria threw",
        "get the ball I bought yesterday",
        "Maria's ball",
        "the cube on the floor",
        "the ball under the table",
        "la pelota debajo de la mesa",
        "la balle sous la table",
        "मेज़ के नीचे वाली गेंद लाओ",
        "don't bring me the banana",
        "no me traigas el plátano",
        "tráeme la pelota que usó María",
        "ne m'apporte pas la banane",
        "apporte-moi la balle sans trou",
        "केला मत लाओ",
        "जिराफ़ के पीछे वाली गेंद लाओ",
    ],
)
def test_what_is_untaught_not_understood_or_forbidden_matches_nothing(find, text):
    assert find(text) == ""


@pytest.mark.parametrize(
    ("text", "beside_the_camera", "opposite"),
    [
        ("the cube on the left", "left", "left right"),
        ("the cube on my left", "left", "right"),
        ("the cube on your left", "left", "left"),
        ("the red cube to the left of the blue cube", "left", "left right"),
        ("the ball nearest to me", "near_ball", "far_ball"),
        ("the ball nearest to you", "near_ball", "near_ball"),
        ("the biggest cube", "right", "right"),
        ("el cubo a mi derecha", "right", "left"),
        ("el cubo a tu derecha", "right", "right"),
        ("le cube à ma droite", "right", "left"),
        ("le cube à ta droite", "right", "right"),
        ("मेरी दाईं ओर वाला घन", "right", "left"),
        ("तुम्हारी दाईं ओर वाला घन", "right", "right"),
        ("तुम्हारे दाएँ वाला घन", "right", "right"),
        ("मेरे सबसे पास वाली गेंद", "near_ball", "far_ball"),
    ],
)
def test_my_left_turns_with_the_speaker_and_your_left_does_not(find, text, beside_the_camera, opposite):
    """Across a table, a plain "left" may be either's."""
    assert (find(text), find(text, speaker_at="opposite")) == (beside_the_camera, opposite)


def test_in_any_order_of_any_views_the_opposite_speakers_left_is_the_cameras_right(find):
    rng, found = random.Random(0), set()
    requests = ("the cube on my {}", "the second thing from my {}", "the red thing furthest to my {}")
    for _ in range(15):
        among = rng.sample(list(THINGS), rng.randint(1, len(THINGS)))
        for request in requests:
            found.add(right := find(request.format("right"), among))
            assert find(request.format("left"), among[::-1], speaker_at="opposite") == right
    assert len(found) > 3


@pytest.mark.timeout(20)
@pytest.mark.parametrize("place", ["next to it", "between it and it"])
def test_the_longest_chain_of_its_is_answered(find, place):
    link = f"get the ball {place}. "
    assert "banana" in find(f"{link * (MAX_CHARACTERS // len(link) - 1)} get the banana")


def test_an_owned_thing_is_the_one_object_that_its_owner_named(views):
    with Learner() as learner:
        for name, speaker in (("left", "Noor"), ("right", "Ivo")):
            learner.show(name, views[name])
            learner.tell(name, "this is my cube", speaker=speaker)
        cubes = [views[name] for name in ("left", "middle", "right")]
        for text, speaker, meant in (("my cube", "Ivo", [2]), ("Noor's cube", "Ivo", [0]), ("my cube", "Kim", [])):
            assert [cubes.index(match.view) for match in learner.find(cubes, text, speaker=speaker)] == meant


@pytest.mark.parametrize(
    ("question", "verdict", "named"),
    [
        ("is this a red cube on the left?", "unknown", "left"),
        ("is this cube behind the banana?", "unknown", "banana"),
        ("is this a red cube from the kitchen?", "unknown", "kitchen"),
        ("is this a blue cube on the left?", "no", "blue"),
        ("um, is this a blue, sorry, red cube?", "yes", "red cube"),
    ],
)
def test_one_view_cannot_show_a_place_and_the_answer_says_so(taught, views, question, verdict, named):
    answer = taught.ask(views["left"], question)
    assert answer.verdict == verdict and named in answer.reply


def test_a_place_needs_boxes_and_a_speaker_stands_in_one_of_two_places(taught, views):
    seen = views["left"]
    boxless = View(seen.color, seen.depth, seen.mask, seen.camera, seen.origin)
    assert len(taught.find([boxless], "the red cube")) == 1
    with pytest.raises(GroundedLangError, match="box"):
        taught.find([boxless], "the red cube on the left")
    with pytest.raises(GroundedLangError, match="'camera' or 'opposite'"):
        taught.find([seen], "the red cube", speaker_at="behind")


def test_bare_words_go_on_in_the_language_of_the_lesson():
    with Learner() as learner:
        learner.show("first", view_of("red", "cube"))
        learner.show("second", view_of("blue", "ball"))
        learner.tell("first", "esto es un cubo rojo")
        learner.tell("second", "pelota azul")
        assert [said.language for said in learner.descriptions.values()] == ["es", "es"]
        assert learner.ask(view_of("blue", "cube", 1), "cubo azul").verdict == "yes"


def test_any_jumble_of_a_request_is_answered_or_refused_with_its_cause(taught, views):
    parts = entries(
        "the, the, a, two, cube, cubes, ball, red, blue, giraffe, not, or, and, other, it, this, my, your, me, you,"
        "left, middle, top, second, tenth, last, nearest, furthest, alone, big, tallest, bigger than, next to,"
        "between, behind, on, in, under, with, far from, get"
    )
    rng, found = random.Random(0), 0
    for _ in range(1000):
        text = " ".join(["the", *rng.choices(parts, k=rng.randint(1, 7))])
        among = rng.sample(list(views.values()), rng.choice([0, 1, 2, 6]))
        try:
            matches = [match.view for match in taught.find(among, text, "en")]
            assert len(set(matches)) == len(matches) and set(matches) <= set(among), text
            found += bool(matches)
            assert 0 <= taught.ask(views["left"], text, "en").probability <= 1, text
        except SentenceError as error:
            assert "no word to ask about" in str(error)
    assert found > 100
