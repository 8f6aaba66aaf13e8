"""Lessons with a hand in view, from simulated frames through the tracker to the memory."""

from dataclasses import replace

import numpy as np
import pytest
from support.dialogue import Table

from grounded_lang_ros import Learner
from grounded_lang_ros.dialogue.outcome import Channel
from grounded_lang_ros.dialogue.status import Code
from grounded_lang_ros.dialogue.tracked_frame import TrackedFrame
from grounded_lang_ros.perception import Tracker
from grounded_lang_ros.sources.simulation import SHAPES, Hand, Thing, render
from grounded_lang_ros.sources.simulation.things import PAINTS

CUBE, BALL = Thing("cube", "red", -0.2, 0.05), Thing("ball", "blue", 0.1, 0.0)
SKINS = ((255, 224, 196), (214, 160, 128), (120, 78, 52), (72, 48, 36), PAINTS["blue"], PAINTS["white"])
HELD_UP = replace(BALL, z_m=0.12), Hand(0.11, 0, 0.157, grip_m=0.074)


class FilmedTable(Table):
    """A red cube lies on it, and has been taught."""

    def __init__(self):
        super().__init__(Learner())
        self._tracker = Tracker()
        self.film(0.2, CUBE)
        self.cube = self.say("this is a red cube").object_id
        self.film(0.2, CUBE)

    def film(self, seconds, *things, hand=None):
        self.frame = render(things, hand=hand)
        for _ in range(round(10 * seconds)):
            self.now_s += 0.1
            seen = self.frame.with_noise(round(10 * self.now_s))
            tracks, gesture = (
                self._tracker.update(seen.color, seen.depth, seen.camera, self.now_s),
                self._tracker.gesture,
            )
            self.scene.see(TrackedFrame("camera", 0, "camera", "camera", (640, 480), tracks, gesture=gesture))

    def share_of_last_thing(self, object_id):
        """Return how much of an object's stored view shows the last of the things."""
        view = self.learner.memory.view(self.learner.objects[object_id][0])
        rows, columns = np.nonzero(view.mask)
        return (self.frame.labels[rows + view.origin[1], columns + view.origin[0]] == len(self.frame.things)).mean()


@pytest.fixture
def table():
    return FilmedTable()


@pytest.mark.parametrize("channel", Channel)
def test_a_thing_that_is_held_up_and_not_made_out_is_asked_to_be_put_down(table, channel):
    table.film(0.6, CUBE, HELD_UP[0], hand=HELD_UP[1])
    outcome = table.say("this is a blue ball", channel=channel)
    assert (outcome.status.code, outcome.description_id) == (Code.IN_HAND, 0)
    assert "put it down" in outcome.reply
    assert table.say("is this red?", at=table.cube).verdict == "yes"


def test_a_sentence_that_arrives_just_after_the_hand_has_gone_is_not_about_the_old_thing(table):
    table.film(0.6, CUBE, HELD_UP[0], hand=HELD_UP[1])
    table.film(1, CUBE)
    assert table.say("this is a blue ball").status.code == Code.IN_HAND
    table.film(2, CUBE)
    assert table.say("is this red?").object_id == table.cube


def test_the_hand_that_has_put_a_thing_down_may_stay_in_view(table):
    table.film(0.6, CUBE, HELD_UP[0], hand=HELD_UP[1])
    table.film(1, CUBE, BALL, hand=Hand(0.28, 0, 0.15))
    assert table.share_of_last_thing(table.say("this is a blue ball").object_id) > 0.9


@pytest.mark.parametrize(
    "hand", [Hand(0.1, 0, 0.08), Hand(0.1, 0, 0.095, pointing=True)], ids=["touched", "pointed at"]
)
def test_a_new_thing_under_the_fingers_is_learned_without_them_and_keeps_its_id(table, hand):
    table.film(0.8, CUBE, BALL, hand=hand)
    ball = table.say("this is a blue ball").object_id
    assert table.share_of_last_thing(ball) > 0.9
    table.film(1, CUBE, BALL)
    assert table.say("where is the ball?").object_ids == (ball,)


def test_pointing_at_a_thing_turns_the_talk_to_it(table):
    table.film(1, CUBE, BALL)
    table.say("this is a blue ball")
    table.film(0.6, CUBE, BALL, hand=Hand(-0.2, 0.05, 0.08, heading_rad=2.6, pointing=True))
    assert table.say("what is this?").object_id == table.cube


@pytest.mark.parametrize("seed", range(16))
def test_no_way_of_showing_a_new_thing_teaches_the_old_one(table, seed):
    rng, way = np.random.default_rng(seed), ("lift", "grip", "touch", "point")[seed % 4]
    heading_rad = rng.uniform(-0.7, 1.8)
    new = Thing(str(rng.choice(SHAPES)), "green", 0.08, 0, heading_rad, z_m=rng.uniform(0.05, 0.2) * (way == "lift"))
    hand = Hand(
        new.x_m,
        new.y_m,
        new.top_m + (0.025 if way == "point" else 0.006),
        heading_rad,
        rng.uniform(0.05, 0.6),
        pointing=way == "point",
        skin_rgb=SKINS[rng.integers(len(SKINS))],
        sleeve_rgb=PAINTS[rng.choice(list(PAINTS))],
    )
    if way in ("lift", "grip"):
        hand = replace(hand, z_m=max(new.z_m + new.size_m[2] / 2, 0.035), grip_m=min(new.size_m[1], 0.1))
    table.film(0.8, CUBE, new, hand=hand)
    outcome = table.say("this is a green zup", channel=Channel.PROGRAM)
    assert outcome.object_id != table.cube
    assert not outcome.description_id or table.share_of_last_thing(outcome.object_id) > 0.8
