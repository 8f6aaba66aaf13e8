import random

import numpy as np
from support.transcripts import mentions_of

COLORS, SHAPES = ["red", "green", "blue", "yellow", "white"], ["cube", "ball", "arch", "cone", "ring", "wedge"]
TRUTH = {f"{color}_{shape}": f"a {color} {shape}" for color in COLORS for shape in SHAPES}
HONEST = [(name, text, speaker) for speaker in ("p", "q", "r") for name, text in TRUTH.items()]


def test_honest_speakers_and_a_lone_teacher_keep_their_weight():
    assert list(mentions_of(HONEST).suspects()) == []
    assert list(mentions_of([("cube", "a red cube", "p")] * 20).suspects()) == []


def test_a_new_word_for_a_well_known_object_keeps_its_weight():
    assert mentions_of([("cube", "a red cube")] * 50 + [("cube", "this is a blicket")]).weights[-1] == 1


def test_a_speaker_who_answers_at_random_weighs_less_than_one_honest_speaker_however_much_they_say():
    rng = random.Random(0)
    noise = [(rng.choice(list(TRUTH)), rng.choice(list(TRUTH.values())), "s") for _ in range(1000)]
    mentions = mentions_of(HONEST + noise)
    assert np.all(mentions.weights[: len(HONEST)] == 1)
    assert mentions.weights[len(HONEST) :].sum() < len(TRUTH)
    assert all("seldom agrees" in reason for _, reason in mentions.suspects())


def test_pasted_text_is_listed_and_weighs_less_than_one_line():
    pasted = " ".join(f"w{number}" for number in range(40))
    mentions = mentions_of(HONEST + [(name, pasted) for name in TRUTH])
    assert [number for number, _ in mentions.suspects()] == list(range(len(HONEST), len(HONEST) + len(TRUTH)))
    assert mentions.weights[len(HONEST) :].sum() < 1


def test_corrections_are_not_taken_for_random_answers():
    corrections = [(name, "no, that is a blicket", "s") for name in TRUTH]
    assert list(mentions_of(HONEST + corrections).suspects()) == []


def test_discounting_can_be_turned_off():
    assert mentions_of([("cube", "red " * 100)], discount=False).weights.tolist() == [1]
