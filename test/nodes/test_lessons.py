"""Lessons from bags, through the three nodes."""

import json

import cv2
import pytest
from support.camera import CAPTURE
from support.ros import running

from benchmarks.accuracy import label_rows
from grounded_lang_ros import Camera, Learner, msg
from grounded_lang_ros.cli.main import main
from grounded_lang_ros.memory.packing import digest
from grounded_lang_ros.sources.bags import BagWriter
from grounded_lang_ros.sources.simulation import Thing, render

START_S = 100.0


def record_room(folder, name, bag):
    lens = json.loads((folder / "camera.json").read_text())
    camera = Camera(lens["fx"], lens["fy"], lens["cx"], lens["cy"])
    color = cv2.cvtColor(cv2.imread(str(folder / f"{name}_color.jpg")), cv2.COLOR_BGR2RGB)
    depth = cv2.imread(str(folder / f"{name}_depth.png"), cv2.IMREAD_UNCHANGED)
    with BagWriter(bag) as writer:
        for number in range(3):
            writer.frame(color, depth, camera, START_S + number / 10, frame_id=f"room{name}")


def call_for_each_row(nodes, service, rows, bags):
    """Play each row's frame from its bag, and call the service with the row's text and pixel."""
    detections, responses, playing = nodes.collect("detections", msg.DetectionArray), [], None
    for row in rows:
        if row["frame"] != playing:
            nodes.processes.stop(*(["player"] if "player" in nodes.processes.running else []))
            nodes.start(player={"bag": str(bags / row["frame"]), "loop": True})
            playing, wanted = row["frame"], f"room{row['frame']}"
            detections.clear()
            nodes.wait_for(lambda: sum(seen.header.frame_id == wanted for seen in detections) >= 3)  # noqa: B023
        responses.append(nodes.call(service, text=row["text"], pixel=[int(row["x"]), int(row["y"])]))
    return responses


def test_nine_sentences_about_real_frames_teach_words_that_last(data, tmp_path):
    teach, ask = label_rows("rooms_teach.csv"), label_rows("rooms_ask.csv")
    ask = [row for row in ask if row["expect"] in ("yes", "no")]
    for name in {row["frame"] for row in teach + ask}:
        record_room(data / "rooms", name, tmp_path / name)
    robot = {
        "capture": CAPTURE,
        "language": {},
        "learner": {"memory": str(tmp_path / "memory.db"), "max_frame_age_s": 30},
    }

    with running(**robot) as nodes:
        assert [r.status.code for r in call_for_each_row(nodes, "describe", teach, tmp_path)] == [msg.Status.OK] * 9
        first = call_for_each_row(nodes, "ask", ask, tmp_path)
    with running(**robot) as nodes:
        again = call_for_each_row(nodes, "ask", ask, tmp_path)

    assert sum(answer.verdict == row["expect"] for answer, row in zip(first, ask, strict=True)) >= 0.75 * len(ask)
    assert [answer.verdict for answer in again] == [answer.verdict for answer in first]


def record_lesson(bag, storage):
    banana, cube = Thing("banana", "yellow", -0.12), Thing("cube", "blue", 0.12)
    alone, both = render([banana]), render([banana, cube])
    script = [alone, "this is a yellow banana", "thanks", both, both.boxes[1], "es un cubo azul", "is this blue"]
    script += [both.boxes[0], "it is not blue"]
    time_s = START_S
    with BagWriter(bag, storage) as writer:
        for step in script:
            for number in range(12 if hasattr(step, "depth") else 0):
                frame, time_s = step.with_noise(number), time_s + 0.1
                writer.frame(frame.color, frame.depth, frame.camera, time_s)
            if isinstance(step, str):
                writer.utterance(step, time_s)
            elif hasattr(step, "center_m"):
                writer.click(step.center_m, time_s)


def contents(memory):
    with Learner(memory) as learner:
        views = {name: [digest(view) for view in own] for name, own in learner.memory.views_by_object().items()}
        return [(said.text, said.language, views[said.object_id]) for said in learner.descriptions.values()]


@pytest.mark.parametrize("storage", ["mcap", "sqlite3"])
def test_a_recorded_lesson_teaches_the_same_played_or_off_line(tmp_path, storage):
    record_lesson(tmp_path / "lesson", storage)
    player = {"bag": str(tmp_path / "lesson"), "rate": 10}
    with running(capture=CAPTURE, language={}, learner={"memory": str(tmp_path / "played.db")}, player=player) as nodes:
        nodes.wait_for(lambda: nodes.processes.running["player"].poll() == 0, "the bag's end")
    for _ in range(2):
        assert main(["learn", str(tmp_path / "lesson"), "--memory", str(tmp_path / "learned.db")]) == 0

    banana, cube, denial = played = contents(tmp_path / "played.db")
    assert [row[:2] for row in played] == [
        ("this is a yellow banana", "en"),
        ("es un cubo azul", "es"),
        ("it is not blue", "en"),
    ]
    assert banana[2] == denial[2] != cube[2]
    assert contents(tmp_path / "learned.db") == played


@pytest.mark.parametrize(("after_s", "rate", "stored"), [(20.0, 1000.0, 0), (0.17, 0.01, 1)])
def test_whether_a_thing_was_just_shown_goes_by_the_bags_time_at_any_rate(tmp_path, after_s, rate, stored):
    frame, bag = render([Thing("banana", "yellow")]), str(tmp_path / "lesson")
    with BagWriter(bag) as writer:
        for time_s in (START_S, START_S + after_s):
            writer.frame(frame.color, frame.depth, frame.camera, time_s)
        writer.utterance("it is yellow", START_S + after_s + 0.001)
    learner = {"memory": str(tmp_path / "played.db")}
    with running(capture=CAPTURE, language={}, learner=learner, player={"bag": bag, "rate": rate}) as nodes:
        nodes.wait_for(lambda: nodes.processes.running["player"].poll() == 0, "the bag's end")
        assert nodes.call("descriptions").total == stored
        assert ("let pass a sentence" in nodes.log()) == (not stored)
        nodes.wait_for(lambda: nodes.call("ask", text="yellow").status.code == msg.Status.STALE_FRAME, "time to run on")


@pytest.mark.parametrize(("max_frame_age_s", "stored"), [(1.5, 2), (40.0, 3)])
def test_a_sentence_long_after_the_last_frame_is_refused_played_or_off_line(tmp_path, capsys, max_frame_age_s, stored):
    frame, bag = render([Thing("banana", "yellow")]), str(tmp_path / "lesson")
    with BagWriter(bag) as writer:
        writer.frame(frame.color, frame.depth, frame.camera, START_S)
        writer.utterance("a banana", START_S + 1)
        writer.utterance("this is a blue cube", START_S + 30)
        writer.frame(frame.color, frame.depth, frame.camera, START_S + 31)
        writer.utterance("robot, it is yellow", START_S + 32)
    refusal = "'this is a blue cube' was of no use: the newest frame is 30.0 s old"
    learner = {"memory": str(tmp_path / "played.db"), "max_frame_age_s": max_frame_age_s}
    with running(capture=CAPTURE, language={}, learner=learner, player={"bag": bag, "rate": 1000}) as nodes:
        nodes.wait_for(lambda: nodes.processes.running["player"].poll() == 0, "the bag's end")
        assert (refusal in nodes.log()) == (stored == 2)
    main(["learn", bag, "--memory", str(tmp_path / "learned.db"), "--set", f"max_frame_age_s={max_frame_age_s}"])
    assert (refusal in capsys.readouterr().err) == (stored == 2)
    played, learned = ([text for text, *_ in contents(tmp_path / name)] for name in ("played.db", "learned.db"))
    assert played == learned and len(played) == stored
