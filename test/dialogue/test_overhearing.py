"""Which talk in the room is meant for the robot."""

import pytest

MUG = "white mug"


@pytest.fixture
def room(taught):
    """The mug is "this", but nobody has touched it for a while."""
    taught.click(MUG)
    taught.wait()
    return taught


@pytest.mark.parametrize(
    "text",
    [
        "it is shiny",
        "the printer is broken again",
        "that was a long meeting",
        "this is ridiculous",
        "where is the stapler?",
        "forget it",
        "la reunión es larga",
        "il est fatigué",
        "आज मौसम अच्छा है",
    ],
)
def test_other_talk_teaches_nothing_and_gets_no_reply(room, text):
    assert (room.overhear(text).reply, room.lessons()) == ("", [])


@pytest.mark.parametrize(
    "text",
    [
        "this is a ceramic mug",
        "robot, it is shiny",
        "Wally, it is shiny",
        "it is shiny, Wally",
        "esto es una taza",
        "ceci est une tasse",
        "यह एक कप है",
    ],
)
def test_presenting_a_thing_or_calling_the_robot_teaches(room, text):
    room.overhear(text)
    assert [name for name, _ in room.lessons()] == [MUG]
    assert not room.words() & {"wally", "robot"}


@pytest.mark.parametrize(("after_s", "stored"), [(5.0, True), (20.0, False)])
def test_a_remark_teaches_only_soon_after_a_thing_was_shown(room, after_s, stored):
    room.click(MUG)
    room.wait(after_s)
    outcome = room.overhear("it is shiny")
    assert (bool(room.lessons()), bool(outcome.passed_over)) == (stored, not stored)


def test_a_thing_first_seen_alone_counts_as_shown(room):
    room.lay({"purple arch": (0.0, 0.0)})
    room.overhear("a purple arch")
    assert room.lessons() == [("purple arch", "a purple arch")]


def test_a_correction_of_what_the_robot_has_just_said_teaches(room):
    assert "mug" in room.overhear("what is this?").reply
    room.overhear("no, it's a cup")
    assert room.called(MUG) == {"white", "cup"}


def test_the_robot_learns_nothing_from_hearing_its_own_replies(room):
    for text in ("this is a ceramic mug", "what is this?", "where is the cube?", "what do you see?", "find the bowl"):
        assert room.overhear(room.overhear(text).reply).reply == ""
    assert room.lessons() == [(MUG, "this is a ceramic mug")]
