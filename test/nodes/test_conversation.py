"""One robot, three real nodes, and people who talk to it."""

from dataclasses import replace

import numpy as np
import pytest
from builtin_interfaces.msg import Time
from geometry_msgs.msg import Point, PointStamped
from rcl_interfaces.srv import SetParameters
from rclpy.parameter import Parameter
from rclpy.serialization import serialize_message
from std_msgs.msg import Header, String
from support.camera import CAPTURE, LiveCamera
from support.ros import running
from visualization_msgs.msg import Marker, MarkerArray

from grounded_lang_ros.dialogue.status import Code
from grounded_lang_ros.msg import Status
from grounded_lang_ros.nodes.messages.stamps import stamp_of
from grounded_lang_ros.sources.simulation import Thing, render

BANANA, CUBE, BALL = (
    Thing("banana", "yellow", -0.15, 0.0),
    Thing("cube", "blue", 0.05, 0.0),
    Thing("ball", "red", 0.2, 0.05),
)
TABLE = render([BANANA, CUBE, BALL])


@pytest.fixture(scope="module")
def started():
    with running(capture=CAPTURE, language={}, learner={"max_frame_age_s": 30}) as nodes, LiveCamera(nodes) as camera:
        nodes.camera = camera
        yield nodes
        assert "Traceback" not in nodes.log()


@pytest.fixture
def robot(started):
    started.camera.show(render([]), frames=1)
    assert started.call("forget", since=stamp_of(1)).status.code == Status.OK
    return started


@pytest.fixture
def taught(robot):
    robot.camera.show(TABLE)
    for number, thing in enumerate(TABLE.things):
        assert robot.call("describe", text=thing.description, pixel=TABLE.pixel(number)).status.code == Status.OK
    return robot


def set_parameter(robot, name, value, node="learner"):
    parameters = [Parameter(name, value=value).to_parameter_msg()]
    return robot.call(f"{node}/set_parameters", SetParameters, parameters=parameters).results[0]


def converse(robot, sentences, replies):
    """Send sentences on `utterance` all at once, and return the replies."""
    heard = robot.collect("reply", String)
    mouth = robot.client.node.create_publisher(String, "utterance", 100)
    robot.wait_for(lambda: mouth.get_subscription_count() and robot.client.node.count_publishers("reply") == 2)
    robot.wait_for(lambda: robot.call("talk", text="is this a zebra?") and any("zebra" in r.data for r in heard))
    for sentence in sentences:
        mouth.publish(sentence if isinstance(sentence, bytes) else String(data=sentence))
    robot.wait_for(lambda: sum("zebra" not in reply.data for reply in heard) >= replies, "the replies")
    return [reply.data for reply in heard if "zebra" not in reply.data]


def test_the_codes_of_the_core_are_those_of_the_message():
    assert {code.name: code.value for code in Code} == {
        name: getattr(Status, name) for name in dir(Status) if name.isupper() and name != "SLOT_TYPES"
    }


def test_the_only_object_is_this_and_a_word_is_known_at_once(robot):
    [banana] = robot.camera.show(render([BANANA])).detections
    described = robot.call("describe", text="a yellow banana")
    asked = robot.call("ask", text="is this yellow?")
    assert (described.status.code, described.object_id) == (Status.OK, banana.object_id)
    assert (asked.verdict, asked.object_id) == ("yes", banana.object_id)
    unknown = robot.call("ask", text="is this purple?")
    assert (unknown.status.code, unknown.verdict, "purple" in unknown.reply) == (Status.OK, "unknown", True)
    robot.camera.show(render([CUBE]))
    assert robot.call("ask", text="is this yellow?").verdict != "yes"


def test_each_bad_input_has_its_own_status_and_teaches_nothing(robot):
    def refusal(text="a yellow banana", **fields):
        status = robot.call("describe", text=text, **fields).status
        assert status.message
        return status.code

    assert refusal() == Status.NO_OBJECT
    robot.camera.show(replace(TABLE, depth=np.zeros_like(TABLE.depth)))
    assert refusal() == Status.NO_TABLE
    robot.camera.show(render([Thing("arch", "green", -0.1, 0.1), Thing("mug", "white", 0.1, 0.1)]))
    assert refusal() == Status.AMBIGUOUS
    assert refusal(" ", pixel=TABLE.pixel(0)) == Status.EMPTY_SENTENCE
    assert refusal("is this yellow?", pixel=TABLE.pixel(0)) == refusal("thanks") == Status.NOT_A_DESCRIPTION
    assert refusal("banana " * 5000) == refusal(language="xx") == refusal(pixel=[5]) == Status.BAD_REQUEST
    assert refusal(pixel=TABLE.pixel(0), image=Header(stamp=stamp_of(10**9))) == Status.STALE_FRAME
    assert robot.call("descriptions").total == 0


def test_find_gives_the_pose_and_identify_the_words(taught):
    [match] = taught.call("find", text="the blue cube").matches
    at = match.pose.pose.position
    assert match.pose.header.frame_id == "camera"
    assert [at.x, at.y, at.z] == pytest.approx(TABLE.boxes[1].center_m, abs=0.01)
    identified = taught.call("identify", object_id=match.object_id)
    assert {label.word for label in identified.labels} == {"blue", "cube"}
    assert list(taught.call("find", text="the blue banana").matches) == []


def test_a_clicked_point_says_this_and_a_click_on_nothing_leaves_it_open(taught):
    clicks = taught.client.node.create_publisher(PointStamped, "clicked_point", 1)
    taught.wait_for(clicks.get_subscription_count)
    x, y, z = TABLE.boxes[1].center_m
    before = taught.camera.show(TABLE, frames=1).this_id
    clicks.publish(PointStamped(header=Header(frame_id="camera"), point=Point(x=x, y=y, z=z)))
    taught.wait_for(lambda: taught.camera.show(TABLE, frames=1).this_id != before)
    assert taught.call("ask", text="is this blue?").verdict == "yes"
    clicks.publish(PointStamped(point=Point(x=x, y=y, z=z - 0.5)))
    taught.wait_for(lambda: not taught.camera.show(TABLE, frames=1).this_id)


def test_utterances_are_taken_in_turn_and_only_descriptions_teach(robot):
    robot.camera.show(render([BANANA]))
    not_utf8 = serialize_message(String(data="es un plXtano")).replace(b"X", b"\xe1")
    sentences = ["thanks", not_utf8, "shall we get lunch", "es un plátano amarillo", "es esto amarillo"]
    *_, learned, answer = converse(robot, sentences, replies=3)
    assert answer.startswith("Sí")
    converse(robot, [learned, answer, "what is this"], replies=1)
    assert [said.text for said in robot.call("descriptions").descriptions] == ["es un plátano amarillo"]


def test_find_says_in_fields_what_stood_in_the_way(taught):
    untaught = taught.call("find", text="the cube under the giraffe")
    assert (list(untaught.matches), list(untaught.untaught), untaught.ambiguous) == ([], ["giraffe"], False)
    several = taught.call("find", text="the thing that is not red")
    assert (len(several.matches), several.ambiguous) == (2, True)
    partly = taught.call("find", text="find the cube and then dance with me")
    assert "dance" in " ".join([*partly.not_understood, *partly.untaught]) and "dance" in partly.reply


def test_talk_asks_back_takes_the_answer_and_undoes_it(taught):
    [ball] = taught.call("find", text="the ball").matches
    asked = taught.call("talk", text="the one next to the cube is shiny")
    assert (asked.status.code, asked.ambiguous, len(asked.object_ids)) == (Status.AMBIGUOUS, True, 2)
    answered = taught.call("talk", text="the red one")
    assert (list(answered.object_ids), answered.description_id > 0) == ([ball.object_id], True)
    assert taught.call("talk", text="scratch that").intent == "undo"
    assert taught.call("ask", text="is this shiny?", object_id=ball.object_id).verdict == "unknown"
    assert taught.call("descriptions").total == len(TABLE.things)


def test_the_speaker_is_at_the_camera_for_services_and_opposite_it_for_speech(taught):
    question = "what is the thing on my left?"
    assert "banana" in taught.call("talk", text=question).reply
    assert "ball" in taught.call("talk", text=question, speaker_at="opposite").reply
    assert "ball" in taught.call("talk", text=question, overheard=True).reply
    assert "ball" in converse(taught, [question], replies=1)[-1]
    for speaker_at, name, verdict in (("", "banana", "yes"), ("opposite", "ball", "no")):
        assert name in taught.call("find", text="the thing on my left", speaker_at=speaker_at).reply
        assert (
            taught.call("ask", text="is the banana to the left of the cube?", speaker_at=speaker_at).verdict == verdict
        )
    refused = taught.call("talk", text=question, speaker_at="left").status
    assert (refused.code, "opposite" in refused.message) == (Status.BAD_REQUEST, True)


def test_the_language_node_takes_a_name_and_a_place_for_speakers(taught):
    try:
        assert set_parameter(taught, "name", "Wally", "language").successful
        assert set_parameter(taught, "speaker_at", "camera", "language").successful
        assert "banana" in taught.call("talk", text="Wally, what is the thing on my left?", overheard=True).reply
    finally:
        set_parameter(taught, "name", "", "language")
        set_parameter(taught, "speaker_at", "opposite", "language")


def test_a_correction_and_its_undoing_take_effect_at_once(taught):
    correction = taught.call("describe", text="this is not yellow", pixel=TABLE.pixel(0))
    assert taught.call("ask", text="is this yellow?").verdict == "no"
    assert taught.call("forget", description_id=correction.description_id).descriptions == 1
    assert taught.call("ask", text="is this yellow?").verdict == "yes"
    assert taught.call("forget").status.code == Status.BAD_REQUEST


def test_a_date_that_has_wrapped_around_forgets_nothing(taught):
    assert "check the year" in taught.call("forget", since=Time(sec=3_218_918_400 - 2**32)).status.message
    assert taught.call("descriptions").total == len(TABLE.things)


def test_a_yes_answers_the_open_question_and_a_stray_one_nothing(taught):
    taught.camera.show(render([Thing("cylinder", "orange"), Thing("arch", "purple", 0.15)]), frames=10)
    assert taught.call("talk", text="yes").description_id == 0
    question = taught.call("next_question")
    assert taught.call("talk", text=question.text).reply == ""
    assert taught.call("talk", text="yes").description_id > 0
    assert taught.call("ask", text=question.word, object_id=question.object_id).verdict == "yes"


def test_with_learning_off_it_answers_but_neither_learns_nor_forgets(taught):
    assert set_parameter(taught, "learning", False).successful
    try:
        assert taught.call("describe", text="a green frog").status.code == Status.LEARNING_OFF
        assert taught.call("forget", word="red").status.code == Status.LEARNING_OFF
        assert taught.call("ask", text="is this red?").verdict == "yes"
    finally:
        set_parameter(taught, "learning", True)


@pytest.mark.parametrize(("name", "value"), [("max_views", 0), ("max_views", "many"), ("memory", "other.db")])
def test_a_bad_parameter_is_refused_by_name(started, name, value):
    result = set_parameter(started, name, value)
    assert not result.successful
    assert name in result.reason


def test_markers_name_each_object_and_go_with_it(taught):
    arrays = taught.collect("markers", MarkerArray)
    texts = {"", "yellow banana", "blue cube", "red ball"}
    taught.wait_for(lambda: arrays and {marker.text for marker in arrays[-1].markers} == texts, "the captions")
    shown = arrays[-1].markers
    taught.camera.show(render([]))
    taught.wait_for(lambda: not arrays[-1].markers)
    deleted = {(marker.ns, marker.id) for array in arrays for marker in array.markers if marker.action == Marker.DELETE}
    assert deleted >= {(marker.ns, marker.id) for marker in shown}


def test_an_order_that_is_not_understood_is_named_in_the_reply(taught):
    answer = taught.call("talk", text="put the cube on the banana")
    assert list(answer.not_understood) == ["put the cube on the banana"]
    assert "put the cube on the banana" in answer.reply
