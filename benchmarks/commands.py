"""Each command, from the start of its process to the end."""

import subprocess
import sys
import tempfile
import time

import numpy as np

from grounded_lang_ros import Learner
from grounded_lang_ros.nodes.bringup.processes import Processes
from grounded_lang_ros.nodes.bringup.stack import Options, executable, plan
from grounded_lang_ros.sources.bags import BagWriter
from grounded_lang_ros.sources.simulation import random_things, render

from .material import DATA, teach_umbc
from .robot import NAMESPACE, workplace
from .timing import header, milliseconds, row

COMMAND = [sys.executable, str(executable("grounded-lang"))]
LESSON_OBJECTS, FRAMES_AN_OBJECT = 10, 30


def seconds(folder, *arguments, repeats=1):
    def run(_):
        subprocess.run([*COMMAND, *map(str, arguments)], cwd=folder, check=True, capture_output=True)

    return np.median(milliseconds(run, range(repeats))) / 1000


def time_a_running_robot(folder):
    arguments = ["up", "--memory", "memory.db", "--bag", "bag", "--loop", "--namespace", NAMESPACE]
    start_s, say_s = [], []
    say = ["say", "find the cube", "--namespace", NAMESPACE]
    for _ in range(7):
        start = time.perf_counter()
        with subprocess.Popen([*COMMAND, *arguments], cwd=folder, stderr=subprocess.DEVNULL) as up:
            try:
                while subprocess.run([*COMMAND, *say], capture_output=True).returncode:
                    if up.poll() is not None:
                        sys.exit("`up` ended")
                start_s.append(time.perf_counter() - start)
                say_s.append(seconds(folder, *say, repeats=3))
            finally:
                up.terminate()
    row("`up --bag`, to the first answer that `say` gets, with the UMBC memory", np.median(start_s))
    row("`say`", np.median(say_s))


def record_lesson(path):
    with BagWriter(path) as bag:
        for number, thing in enumerate(random_things(1, LESSON_OBJECTS)):
            scene = render([thing], number)
            for step in range(FRAMES_AN_OBJECT):
                frame, time_s = scene.with_noise(step), 1 + (number * FRAMES_AN_OBJECT + step) / 30
                bag.frame(frame.color, frame.depth, frame.camera, time_s)
            bag.utterance(f"this is {thing.description}", time_s)


def replay_seconds(folder):
    start = time.perf_counter()
    with tempfile.TemporaryFile() as log, Processes(NAMESPACE, log=log) as processes:
        processes.start(plan(Options(bag=str(folder / "lesson"), rate=1000.0, memory=str(folder / "played.db"))))
        processes.running["player"].wait()
        processes.check()
        return time.perf_counter() - start


def main():
    with workplace() as folder:
        header("command", "seconds")
        row("`--help`", seconds(folder, "--help", repeats=5))
        row("`demo`", seconds(folder, "demo"))
        time_a_running_robot(folder)
        record_lesson(folder / "lesson")
        frames = LESSON_OBJECTS * FRAMES_AN_OBJECT
        row(f"`learn`, a bag of {frames} frames", seconds(folder, "learn", "lesson", "--memory", "lesson.db"))
        row("the same bag through the nodes, as fast as they follow", replay_seconds(folder))
        for name in ("umbc", "uw"):
            row(f"`learn`, all of {name.upper()}", seconds(folder, "learn", DATA / name, "--memory", f"{name}.db"))
        row("`evaluate`, UMBC in three languages", seconds(folder, "evaluate", DATA / "umbc"))
        row("`report`, the same", seconds(folder, "report", DATA / "umbc"))

        with Learner(folder / "large.db") as learner:
            teach_umbc(learner, 720, 60_450)
        header("seconds", "UMBC", "ten times")
        for command in ("words", "backup {}.copy", "export {}.out", "merge {}.copy", "forget --word red"):
            # A merge is timed into a new memory, which has all of it to take.
            target = "{}.new" if command.startswith("merge") else "{}.db"
            lines = (f"{command} --memory {target}".replace("{}", name) for name in ("memory", "large"))
            row(f"`{command.split()[0]}`", *(seconds(folder, *line.split()) for line in lines))


if __name__ == "__main__":
    main()
