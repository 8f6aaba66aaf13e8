import math
import weakref
from dataclasses import replace

import numpy as np
import pytest

from grounded_lang_ros import View
from grounded_lang_ros.dialogue.history import PAST_BYTES
from grounded_lang_ros.dialogue.moment import Pointer
from grounded_lang_ros.dialogue.scene import Scene
from grounded_lang_ros.dialogue.status import Code, Refusal, Status
from grounded_lang_ros.dialogue.tracked_frame import TrackedFrame
from grounded_lang_ros.perception.track import Track
from grounded_lang_ros.view import Box

VIEW = View(np.zeros((20, 20, 3), np.uint8))
SECOND = 10**9


def thing(name, x, still=True, placements=0):
    box = Box((x / 1000, 0.0, 1.0), (0.02, 0.02, 0.02), (0.0, 0.0, 0.0, 1.0))
    return Track(name, (x, 100), VIEW.mask, box, VIEW, 1, still, placements)


class Table:
    def __init__(self):
        self.now = 0.0
        self.scene = Scene(clock=lambda: self.now)

    def show(self, *things, stamp_ns=SECOND, camera="left", status=Status()):  # noqa: B008
        self.scene.see(TrackedFrame(camera, stamp_ns, camera, camera, (640, 480), things, status))

    def film(self, seconds, *things):
        for _ in range(round(seconds * 10)):
            self.now += 0.1
            self.show(*things)

    def meant(self, at_s=None, doubt_s=0.0, **pointer):
        try:
            return self.scene.at(self.now if at_s is None else at_s, doubt_s).resolve(Pointer(**pointer)).id
        except Refusal as refusal:
            self.message = str(refusal)
            return refusal.status.code


@pytest.fixture
def table():
    return Table()


A, B = thing("a", 100), thing("b", 300)


def test_each_kind_of_nothing_has_its_own_code(table):
    table.scene.report("left", Status(Code.NO_CAMERA, "nobody publishes depth"))
    assert (table.meant(), "nobody publishes depth" in table.message) == (Code.NO_CAMERA, True)
    table.show(status=Status(Code.NO_TABLE, "no table"))
    assert table.meant() == Code.NO_TABLE
    table.show()
    assert table.meant() == Code.NO_OBJECT
    table.show(A)
    assert table.meant() == "a"
    table.now += 3
    assert table.meant() == table.meant(object_id="a") == Code.STALE_FRAME


def test_of_several_objects_none_is_guessed_and_all_are_listed(table):
    table.show(A, B)
    assert table.meant() == Code.AMBIGUOUS
    assert "a at pixel (109, 109)" in table.message and "b at pixel" in table.message


def test_an_id_or_a_pixel_names_an_object(table):
    table.show(A, B)
    assert table.meant(object_id="b") == table.meant(pixel=(310, 110)) == table.meant(pixel=(322, 110)) == "b"
    assert table.meant(object_id="c") == table.meant(pixel=(200, 110)) == Code.NO_OBJECT
    assert table.meant(pixel=(310,)) == table.meant(pixel=(640, 110)) == Code.BAD_REQUEST


def test_this_is_the_last_one_put_down_clicked_or_talked_about_while_it_is_in_view(table):
    table.show(A, B)
    table.scene.now().attend("a")
    assert table.meant() == "a"
    table.show(A, B, thing("c", 500, still=False))
    assert table.meant() == Code.AMBIGUOUS
    table.show(A, B, thing("c", 500, placements=1))
    assert table.meant() == "c"
    table.scene.now().attend(table.scene.now().object_at(lambda _: (0.3, 0.0, 0.99)))
    table.show(A, B)
    table.show(A, B, thing("c", 500, placements=1))  # a hand hid it for a frame
    assert table.meant() == "b"
    table.show(A, thing("c", 500, placements=1))
    assert table.meant() == Code.AMBIGUOUS


def test_two_things_put_down_together_leave_this_open(table):
    table.show(A)
    table.scene.now().attend("a")
    table.show(A, thing("b", 300, placements=1), thing("c", 500, placements=1))
    assert table.meant() == Code.AMBIGUOUS


@pytest.mark.parametrize("x", [0.2, math.nan, math.inf])
def test_a_point_beside_the_objects_or_at_no_place_names_none(table, x):
    table.show(A, B)
    with pytest.raises(Refusal, match="clicked point"):
        table.scene.now().object_at(lambda _: (x, 0.0, 1.0))


def test_of_things_put_down_together_the_last_to_settle_is_not_this(table):
    table.show()
    table.show(thing("a", 100, still=False), thing("b", 300, still=False), stamp_ns=2 * SECOND)
    table.show(thing("a", 100, placements=1), thing("b", 300, still=False), stamp_ns=3 * SECOND)
    table.show(thing("a", 100, placements=1), thing("b", 300, placements=1), stamp_ns=4 * SECOND)
    assert table.meant() == Code.AMBIGUOUS
    table.show(thing("a", 100, placements=1), thing("b", 400, still=False, placements=1), stamp_ns=5 * SECOND)
    table.show(thing("a", 100, placements=1), thing("b", 400, placements=2), stamp_ns=6 * SECOND)
    assert table.meant() == "b"


def test_a_pixel_is_looked_up_in_the_frame_that_it_is_from(table):
    table.show(A, B, stamp_ns=10 * SECOND)
    table.show(thing("a", 300), thing("b", 500), stamp_ns=11 * SECOND)
    assert table.meant(pixel=(310, 110)) == "a"
    assert table.meant(pixel=(310, 110), stamp_ns=10 * SECOND) == "b"
    assert table.meant(pixel=(310, 110), stamp_ns=2 * SECOND) == Code.STALE_FRAME


def test_with_two_cameras_a_pixel_needs_its_image(table):
    table.show(A, camera="left")
    table.show(thing("b", 100), camera="right")
    assert table.meant(pixel=(110, 110)) == Code.AMBIGUOUS
    assert table.meant(pixel=(110, 110), frame_id="right") == table.meant(frame_id="right") == "b"
    assert table.meant(pixel=(110, 110), frame_id="middle") == Code.NO_CAMERA


@pytest.mark.parametrize("later_s", [1, 300])
def test_an_earlier_time_has_its_own_objects_places_and_silences(table, later_s):
    table.film(1, A)
    table.film(1, thing("a", 200))
    table.now += 4
    table.film(later_s, B)
    assert table.meant(0.0) == Code.NO_CAMERA
    assert table.meant(0.5) == table.meant(0.5, pixel=(110, 110)) == table.meant(1.5, pixel=(210, 110)) == "a"
    assert table.meant(3.5) == "a"
    assert table.meant(5.5) == Code.STALE_FRAME
    assert table.meant() == "b"


def test_a_sentence_that_waited_sets_this_for_the_next_one_but_undoes_no_later_click(table):
    table.film(3, A, B)
    table.scene.at(2.0).attend("b")
    table.scene.at(1.0).attend("a")
    assert [table.meant(at_s) for at_s in (0.5, 1.5, 2.5)] == [Code.AMBIGUOUS, "a", "b"]


def test_where_the_time_is_in_doubt_this_must_be_the_same_at_both_ends(table):
    table.film(1, A)
    table.now += 10
    table.film(1, A)
    assert table.meant(doubt_s=5) == "a"
    table.film(1, B)
    assert table.meant(doubt_s=5) == table.meant(doubt_s=60) == Code.AMBIGUOUS
    assert table.meant(doubt_s=5, object_id="b") == "b"


def test_a_restless_scene_keeps_a_bounded_past_and_says_when_a_time_is_gone(table):
    alive = weakref.WeakSet()
    for _ in range(600):
        alive.add(view := View(np.zeros((224, 224, 3), np.uint8)))
        table.film(0.1, replace(A, key_view=view))
    assert 50 < len(alive) <= PAST_BYTES / view.color.nbytes
    assert (table.meant(1.0), "no longer kept" in table.message) == (Code.STALE_FRAME, True)
    assert table.meant(50.0) == "a"
