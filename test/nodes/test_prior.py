"""The prior in the real nodes, with the real model."""

from support.camera import CAPTURE, LiveCamera
from support.priors import require_extra, require_model
from support.ros import running, wait_for

from grounded_lang_ros import msg
from grounded_lang_ros.msg import Status
from grounded_lang_ros.sources.simulation import Thing, render

TABLE = render([Thing("banana", "yellow", -0.2), Thing("ball", "blue", 0.0), Thing("carrot", "orange", 0.2)])
BANANA = TABLE.pixel(0)


def labels_of(detections):
    return {(label.word, label.general) for one in detections.detections for label in one.labels}


def test_detections_gain_common_words_and_a_correction_outlasts_a_restart(tmp_path):
    require_model()
    learner = {"max_frame_age_s": 30, "prior": True, "memory": str(tmp_path / "memory.db")}
    with running(capture=CAPTURE, language={}, learner=learner) as robot, LiveCamera(robot) as camera:
        robot.call("words")
        seen = robot.collect("detections", msg.DetectionArray)
        robot.wait_for(lambda: robot.client.node.count_publishers("detections"), "the learner")
        camera.show(TABLE)
        robot.wait_for(lambda: seen and {("banana", True), ("carrot", True)} <= labels_of(seen[-1]), "common words")
        # The first frame did not wait for the model.
        assert not labels_of(next(one for one in seen if one.detections))
        assert "yellow banana" in {one.caption for one in seen[-1].detections}

        answer = robot.call("ask", text="is this a fruit?", pixel=BANANA)
        assert (answer.verdict, list(answer.general)) == ("yes", ["fruit"])
        assert list(robot.call("talk", text="¿dónde está el plátano?").object_ids) == [answer.object_id]
        assert robot.call("ask", text="is this a hedgehog?", pixel=BANANA).verdict == "no"
        assert not robot.call("descriptions").descriptions

        assert robot.call("talk", text="no, that's a plantain", pixel=BANANA).status.code == Status.OK
        robot.wait_for(lambda: ("plantain", False) in labels_of(seen[-1]), "the taught word")
        assert ("banana", True) not in labels_of(seen[-1])

        robot.processes.stop("learner")
        robot.start(learner=learner)
        camera.show(TABLE)
        verdicts = [robot.call("ask", text=f"a {name}", pixel=BANANA).verdict for name in ("banana", "plantain")]
        assert verdicts == ["no", "yes"]


def test_a_learner_whose_model_cannot_be_read_ends_with_one_line_that_says_what_to_do(tmp_path):
    require_extra()
    with running(learner={"prior": True, "prior_model": str(tmp_path)}) as robot:
        wait_for(lambda: robot.processes.running["learner"].poll(), "the learner to end")
        assert "give a folder with a SigLIP 2 model's config.json" in robot.log()
        assert "Traceback" not in robot.log()
