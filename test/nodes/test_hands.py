"""A lesson with a hand in view, through the real nodes."""

from support.camera import CAPTURE, LiveCamera
from support.ros import running

from grounded_lang_ros.msg import Status
from grounded_lang_ros.sources.simulation import Hand, Thing, render

CUBE = Thing("cube", "red", -0.2, 0.05)


def test_a_held_ball_does_not_rename_the_cube_and_a_touched_one_is_learned():
    with running(capture=CAPTURE, language={}, learner={"max_frame_age_s": 30}) as robot, LiveCamera(robot) as camera:
        camera.show(render([CUBE]))
        cube = robot.call("describe", text="this is a red cube").object_id
        camera.show(render([CUBE, Thing("ball", "blue", 0.1, z_m=0.12)], hand=Hand(0.11, 0, 0.157, grip_m=0.074)), 7)
        assert robot.call("talk", text="this is a blue ball").status.code == Status.IN_HAND
        camera.show(render([CUBE, Thing("ball", "blue", 0.1)], hand=Hand(0.1, 0, 0.08)), 9)
        taught = robot.call("talk", text="this is a blue ball")
        assert taught.description_id and list(taught.object_ids) != [cube]
        assert robot.call("ask", text="is this a ball?", object_id=cube).verdict == "no"
