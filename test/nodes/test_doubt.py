"""Names, kinds and doubt through the real nodes."""

from support.camera import CAPTURE, LiveCamera
from support.ros import running

from grounded_lang_ros.msg import Status
from grounded_lang_ros.sources.simulation import Thing, render

TABLE = render([Thing("cylinder", "yellow", -0.2), Thing("cube", "blue", 0.0), Thing("cube", "red", 0.2, yaw_rad=0.6)])


def test_the_robot_is_as_wary_as_it_was_told_to_be_and_its_reasons_agree_with_its_answers():
    learner = {"max_frame_age_s": 30, "confidence": 0.95}
    with running(capture=CAPTURE, language={}, learner=learner) as robot, LiveCamera(robot) as camera:
        camera.show(TABLE)
        for number, text in enumerate(["a mustard bottle", "a blue cube"]):
            assert robot.call("describe", text=text, pixel=TABLE.pixel(number)).status.code == Status.OK
        assert robot.call("talk", text="mustard is not a colour").intent == "define"
        words = {word.word: word for word in robot.call("words").words}
        assert words.keys() == {"mustard bottle", "bottle", "blue", "cube"}
        assert (words["blue"].kind_is_guess, words["bottle"].kind_is_guess) == (False, True)

        verdicts = set()
        for number in range(len(TABLE.things)):
            for word in words:
                answer = robot.call("ask", text=word, pixel=TABLE.pixel(number))
                sides = {one.positive for one in robot.call("examples", word=word, object_id=answer.object_id).examples}
                if answer.verdict != "unknown":
                    assert abs(answer.probability - 0.5) >= 0.45
                    assert sides == {answer.verdict == "yes"}
                verdicts.add(answer.verdict)
        assert verdicts == {"yes", "no", "unknown"}
