"""What the prior costs: for a new object, for an answer, at the start, and in the three nodes at 30 Hz."""

import math
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import cv2
from huggingface_hub.constants import HF_HOME

from grounded_lang_ros import Learner, find_objects
from grounded_lang_ros.nodes.client import checked
from grounded_lang_ros.sources.simulation import random_things, render

from .delivery import RATE_HZ, WARM_UP_S, end_to_end, three_nodes
from .labelled_frames import frame_names, read_frame, unseen
from .material import DATA, teach_umbc
from .robot import NODES, peak_mb, resident_mb
from .timing import header, median_cpu_ms, milliseconds, row

TABLE = 7
TABLES = 4
# Long enough for the tracker to find the things at rest, and for the model to look at all of them.
TABLE_S = 2.0
REPEATS = 21
FILM = SimpleNamespace(seconds=8.0, queue=1)
# Real names that the glossary lacks.
UNLISTED = ("sextant", "abacus", "metronome", "harpoon", "anvil", "thimble", "gyroscope", "catapult", "periscope")
FIRST_ANSWER = """
import numpy as np
from grounded_lang_ros import Learner, View
Learner(prior={}).ask(View(np.full((64, 64, 3), 200, np.uint8)), "is this a mug?")
"""


@contextmanager
def scratch_cache():
    """Have new priors use a copy of the warm cache, so that a word which they learn is new again in the next run."""
    own = Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache").expanduser() / "grounded_lang"
    with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ, XDG_CACHE_HOME=folder, HF_HOME=HF_HOME):
        shutil.copytree(own, Path(folder) / own.name)
        yield


def start(prior):
    subprocess.run([sys.executable, "-c", FIRST_ANSWER.format(prior)], check=True)


def new_names():
    """Return the questions for which the text model has still to run."""
    with Learner(prior=True) as learner:
        trained = learner.trained()
    texts = (f"is this a {name}?" for name in UNLISTED)
    return [text for text in texts if trained.has_new_names(trained.read(text, "en"))]


def real_tables():
    """Return frames with seven of their objects."""
    folder = DATA / "household" / "ask"
    frames = (read_frame(folder, name) for name in frame_names(folder))
    tables = ((frame, find_objects(*frame)[:TABLE]) for frame in frames)
    return [(frame, views) for frame, views in tables if len(views) == TABLE][:TABLES]


def against_owl_vit(tables):
    import torch  # not at the top, or the camera's process would import it too

    from .owl_vit import owl_vit

    torch.set_num_threads(1)
    frames, views = [frame for frame, _ in tables], [view for _, own in tables for view in own]
    detect = owl_vit(["mug", "ball", "box", "bottle"])
    with Learner(prior=True) as learner:

        def name_all(frame):
            return learner.trained().identify(find_objects(*frame)[:TABLE])

        times = {
            "OWL-ViT, a frame": median_cpu_ms(lambda frame: detect(frame[0]), frames),
            "a new object: features, the model and its name": median_cpu_ms(learner.identify, unseen(views)),
            "a table of seven new objects, with the masks": median_cpu_ms(name_all, frames),
        }
    header("640x480, real", "median CPU ms", "share of the first row")
    for name, own in times.items():
        row(name, own, own / next(iter(times.values())))


def answer_times(views, prior, with_umbc, unlisted):
    with Learner(prior=prior) as learner:
        if with_umbc:
            teach_umbc(learner)
        learner.trained().identify(views)
        learner.find(views, "the mug")

        def teach(view):
            learner.show(f"new{views.index(view)}", view)
            learner.tell(f"new{views.index(view)}", "this is a yellow block")
            learner.ask(view, "is this yellow?")

        work = {
            "ask a listed word": lambda view: learner.ask(view, "is this a stapler?"),
            "ask a word of UMBC": lambda view: learner.ask(view, "is this a banana?"),
            "find among 7": lambda _: learner.find(views, "the yellow banana"),
            "identify": learner.identify,
        }
        times = {name: median_cpu_ms(run, (views * REPEATS)[:REPEATS]) for name, run in work.items()}
        first, second = milliseconds(partial(learner.ask, views[0]), unlisted, time.process_time)
        times |= {"ask a new unlisted word": first, "ask another": second}
        times["describe a new object, and ask"] = median_cpu_ms(teach, views)
        times["ask the word just taught"] = median_cpu_ms(lambda view: learner.ask(view, "is this a block?"), views)
    return times


def answers(views, unlisted):
    """Only the first of the unlisted words is sure to load the text model, which then stays for a while."""
    columns = {
        "empty": answer_times(views, False, False, unlisted[:2]),
        "empty, prior": answer_times(views, True, False, unlisted[:2]),
        "UMBC": answer_times(views, False, True, unlisted[2:4]),
        "UMBC, prior": answer_times(views, True, True, unlisted[2:4]),
    }
    header("median CPU ms, of views already seen", *columns)
    for name in columns["empty"]:
        row(name, *(column[name] for column in columns.values()))


def starts():
    header("a new process to its first answer, warm cache", "ms, the better of two")
    for name, prior in (("no prior", False), ("prior", True)):
        row(name, min(milliseconds(start, [prior] * 2)))


def changing_tables(first_seed):
    """Return frames in which seven new things are laid out again and again."""
    seeds = range(first_seed, first_seed + math.ceil((WARM_UP_S + FILM.seconds) / TABLE_S))
    tables = [render(random_things(seed, TABLE), seed) for seed in seeds]
    return [table for table in tables for _ in range(round(TABLE_S * RATE_HZ))]


def filmed(nodes, client, first_seed, question=None):
    """Return a row of figures. Nothing is taught, so an object with a label is one that the model has looked at."""
    found, labelled, replies = set(), set(), []

    def ask(object_id):
        replies.append(checked(client.call("ask", text=question, object_id=object_id)))

    def on_frame(seen):
        nonlocal asking
        found.update(one.object_id for one in seen.detections)
        labelled.update(one.object_id for one in seen.detections if one.labels)
        # The third table is the first to be laid out after the warm-up.
        if question and not asking and len(found) > 2 * TABLE and seen.detections:
            asking = threading.Thread(target=ask, args=(seen.detections[0].object_id,))
            asking.start()

    asking, scenes = None, partial(changing_tables, first_seed)
    share, *delays_ms, cores = end_to_end(nodes, client, scenes, FILM, taught=(), on_frame=on_frame)
    if question and not (replies and replies[0].general):
        sys.exit(f"error: the prior did not answer {question!r} in time, so its text model may not have been loaded")
    sizes = (
        " + ".join(f"{mb:.0f}" for mb in own) + f" = {sum(own):,.0f}" for own in (resident_mb(nodes), peak_mb(nodes))
    )
    return f"{len(labelled)} of {len(found)}", f"{share:.1%}", *delays_ms, cores["learner"], sum(cores.values()), *sizes


def in_the_nodes(question):
    sizes = (f"{kind} MB: {' + '.join(NODES)}" for kind in ("resident", "peak"))
    header(
        f"seven new things every {TABLE_S:g} s",
        *("objects labelled", "came out", "median ms", "99% ms", "learner, cores", "three nodes, cores"),
        *sizes,
    )
    with three_nodes() as (nodes, client):
        row("no prior", *filmed(nodes, client, 1))
    with three_nodes(prior=True) as (nodes, client):
        row("prior", *filmed(nodes, client, 1))
        row("prior, and a new unlisted word", *filmed(nodes, client, 100, question))


def main():
    cv2.setNumThreads(0)
    start(prior=True)  # fills the cache, the first time
    with scratch_cache():
        unlisted, tables = new_names(), real_tables()
        against_owl_vit(tables)
        answers(tables[0][1], unlisted[1:])
        starts()
        in_the_nodes(unlisted[0])


if __name__ == "__main__":
    main()
