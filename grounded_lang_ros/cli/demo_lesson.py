"""The demo's lesson and its examination."""

from __future__ import annotations

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image as Picture
from sensor_msgs.msg import Image
from std_msgs.msg import String

from .. import msg
from ..nodes.bringup.processes import NodeFailed, Processes
from ..nodes.bringup.stack import Options, plan
from ..nodes.client import Client, checked
from ..sources.bags import BagWriter
from ..sources.camera.images import decode_color
from ..sources.simulation import COLORS, SimulatedFrame, Thing, random_things, render
from ..stamps import nanoseconds

SHAPES = ("cube", "ball", "banana", "cylinder", "arch")
FRAMES_A_SCENE = 3
FRAME_PERIOD_S = 0.1
LESSON_START_S, EXAM_START_S = 1000.0, 2000.0
# A first run compiles the perception code.
PATIENCE_S = 180.0


def give_lesson(processes: Processes, folder: Path, seed: int, picture: Path) -> None:
    """Teach each thing with one sentence, then ask about a table on which every shape has a new colour."""
    nodes = plan(Options(bag=str(folder / "lesson"), memory=str(folder / "memory.db")))
    player = nodes.pop("player")
    print("Starting the nodes and recording a simulated table (a first run also compiles)...", flush=True)
    processes.start(nodes)
    taught, table = _choose_things(seed)
    _record_lesson(folder / "lesson", taught, seed)
    with BagWriter(folder / "exam") as bag:
        _record_scene(bag, table, EXAM_START_S)

    with Client(processes.namespace) as robot:
        print("\nThe lesson: one thing on the table at a time, and one sentence about it.\n")
        _listen_to_lesson(processes, robot, player, len(taught))
        print("\nA new table. Every shape is in a colour that it was never shown in.\n")
        _await_table(processes, robot, {"bag": str(folder / "exam"), "loop": True})
        right = [answer for number in range(len(table.things)) for answer in _examine(robot, table, number)]
        right += _ask_around(robot, table, absent=taught[0])
        _save_picture(processes, robot, picture)
    processes.check()
    print(f"\n{sum(right)} of {len(right)} answers were right. What the robot saw is in {picture}.")


def _choose_things(seed: int) -> tuple[list[Thing], SimulatedFrame]:
    rng = np.random.default_rng(seed)
    colors = rng.permutation(COLORS)[: len(SHAPES)].tolist()
    new = random_things(seed, len(SHAPES), SHAPES, colors)
    places = rng.uniform(-1, 1, (len(new), 3)) * (0.1, 0.1, 0.6)
    # Each shape is taught in the colour that the next one has on the new table.
    taught = [
        Thing(thing.shape, new[(number + 1) % len(new)].color, x_m, y_m, yaw_rad)
        for number, (thing, (x_m, y_m, yaw_rad)) in enumerate(zip(new, places, strict=True))
    ]
    return taught, render(new, seed)


def _record_lesson(path: Path, things: list[Thing], seed: int) -> None:
    time_s = LESSON_START_S
    with BagWriter(path) as bag:
        for thing in things:
            time_s = _record_scene(bag, render([thing], seed), time_s)
            bag.utterance(f"This is {thing.description}.", time_s - FRAME_PERIOD_S / 2)


def _record_scene(bag: BagWriter, scene: SimulatedFrame, start_s: float) -> float:
    for number in range(FRAMES_A_SCENE):
        frame = scene.with_noise(number)
        bag.frame(frame.color, frame.depth, frame.camera, start_s + number * FRAME_PERIOD_S)
    return start_s + FRAMES_A_SCENE * FRAME_PERIOD_S


def _listen_to_lesson(processes: Processes, robot: Client, player: dict[str, Any], sentences: int) -> None:
    replies: list[String] = []
    listening = robot.subscribe("reply", String, replies.append)
    _wait(processes, lambda: robot.node.count_publishers("reply") > 1 and robot.ready("talk"), "the nodes to start")
    processes.start({"player": player})
    _wait(processes, lambda: processes.running["player"].poll() == 0, "the lesson to end")
    robot.unsubscribe(listening)
    stored = checked(robot.call("descriptions")).descriptions[::-1]
    if not len(stored) == len(replies) == sentences:
        raise NodeFailed(f"of {sentences} sentences, {len(stored)} were stored and {len(replies)} answered")
    for said, reply in zip(stored, replies, strict=True):
        _print_turn(said.text, reply.data)


def _await_table(processes: Processes, robot: Client, player: dict[str, Any]) -> None:
    frames: list[msg.DetectionArray] = []
    listening = robot.subscribe("detections", msg.DetectionArray, frames.append)
    processes.start({"player": player})
    last_ns = (EXAM_START_S + FRAMES_A_SCENE * FRAME_PERIOD_S) * 1e9
    _wait(processes, lambda: bool(frames) and nanoseconds(frames[-1].header.stamp) > last_ns, "the new table")
    robot.unsubscribe(listening)


def _examine(robot: Client, table: SimulatedFrame, number: int) -> list[bool]:
    """Ask of one thing something true and something false: of its colour and of its shape, in turn."""
    thing, other = table.things[number], table.things[(number + 1) % len(table.things)]
    true, false = (thing.color, _a(other.shape)) if number % 2 else (_a(thing.shape), other.color)
    right = []
    for words, verdict in ((true, "yes"), (false, "no")):
        question = f"Is this {words}?"
        response = checked(robot.call("ask", text=question, pixel=table.pixel(number)))
        right.append(response.verdict == verdict)
        _print_turn(question, response.reply, f"[the {thing.color} {thing.shape}]", right[-1])
    return right


def _ask_around(robot: Client, table: SimulatedFrame, absent: Thing) -> list[bool]:
    pointed = checked(robot.call("ask", text="Is this a giraffe?", pixel=table.pixel(1)))
    wanted = table.things[1]
    right = [pointed.verdict == "unknown"]
    _print_turn("Is this a giraffe?", pointed.reply, f"[the {wanted.color} {wanted.shape}]", right[-1])
    for thing, expected in ((wanted, [pointed.object_id]), (absent, [])):
        request = f"Find the {thing.color} {thing.shape}."
        response = checked(robot.call("find", text=request))
        right.append([match.object_id for match in response.matches] == expected)
        places = [match.pose.pose.position for match in response.matches]
        reply = " ".join([response.reply, *(f"[at {at.x:.2f}, {at.y:.2f}, {at.z:.2f} m]" for at in places)])
        _print_turn(request, reply, "", right[-1])
    return right


def _save_picture(processes: Processes, robot: Client, path: Path) -> None:
    images: list[Image] = []
    robot.subscribe("annotated", Image, images.append, 1)
    _wait(processes, lambda: len(images) >= FRAMES_A_SCENE, "the annotated picture")
    Picture.fromarray(decode_color(images[-1])).save(path, format=None if path.suffix else "png")


def _wait(processes: Processes, condition: Callable[[], bool], what: str) -> None:
    deadline = time.monotonic() + PATIENCE_S
    while not condition():
        processes.check()
        if time.monotonic() > deadline:
            raise NodeFailed(f"gave up waiting for {what} after {PATIENCE_S:.0f} s")
        time.sleep(0.02)


def _print_turn(sentence: str, reply: str, gesture: str = "", right: bool = True) -> None:
    print(f"  person: {sentence} {gesture}".rstrip())
    print(f"   robot: {reply}{'' if right else '   <- wrong'}", flush=True)


def _a(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"
