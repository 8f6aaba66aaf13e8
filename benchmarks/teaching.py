"""From a sentence to an answer that reflects it, as the memory grows, through the Python API."""

import dataclasses
import multiprocessing
import random
import resource
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np

from grounded_lang_ros import Learner
from grounded_lang_ros.features.contract import KINDS
from grounded_lang_ros.learning.papers.classifiers import FeatureSpace, blocks_of_kind

from .material import teach_umbc, umbc, varied
from .timing import header, milliseconds, row

SIZES = {"UMBC": (72, 6045, 4), "ten times": (720, 60_450, 4), "10,000 objects": (10_000, 100_000, 2)}
REPEATS = 11


def authors_retraining_ms(method):
    """Time a fresh Doc2Vec, and one scikit-learn logistic regression for each of the method's words and each kind."""
    from sklearn.linear_model import LogisticRegression

    with Learner(method=method) as learner:
        teach_umbc(learner)
        known = learner.trained()
    seen = [block for block in known.taught.blocks if block.name in known.taught.features[0][0]]
    spaces = [FeatureSpace(known.taught, blocks_of_kind(seen, kind)) for kind in KINDS]

    def retrain(number):
        # Another seed each time, or the paragraph vectors would come from the method's cache.
        model = dataclasses.replace(learner.method, seed=number + 1).train(known.taught, known.mentions)
        for examples in map(model.examples, model.words):
            for space in spaces:
                yes, no = (space.rows(e.object_id for e in examples if e.positive == side) for side in (True, False))
                LogisticRegression(C=1e5, max_iter=1000).fit(space.points[yes + no], [1] * len(yes) + [0] * len(no))

    return len(known.model.words), np.median(milliseconds(retrain, range(4))[1:])


def write(path, size):
    with Learner(path) as learner:
        teach_umbc(learner, *size)


def measure(path):
    rng = random.Random(1)
    views = [varied(own[0], rng) for own in list(umbc().views.values())[::3]]
    start = time.perf_counter()
    with Learner(path) as learner:
        learner.ask(views[0], "yellow")
        figures = {"open, to the first answer": 1000 * (time.perf_counter() - start)}

        def describe(number, new):
            if new:
                learner.show(f"new{number}", views[number])
            learner.tell(f"new{number}", "this is a yellow block")
            learner.ask(views[number], "is this yellow?")

        def forget(number):
            learner.forget(object_id=f"new{number}")
            learner.ask(views[number], "is this yellow?")

        work = {
            "describe a new object, and ask": lambda number: describe(number, new=True),
            "describe it again, and ask": lambda number: describe(number, new=False),
            "ask": lambda number: learner.ask(views[number], "is this a yellow banana?"),
            "find among 7": lambda number: learner.find(views[number : number + 7], "the yellow banana"),
            "identify": lambda number: learner.identify(views[number]),
            "next_question among 7": lambda number: learner.next_question(views[number : number + 7]),
            "words": lambda _: learner.words(),
            "forget an object, and ask": forget,
        }
        figures |= {name: np.median(milliseconds(run, range(REPEATS))) for name, run in work.items()}
        figures["words in the vocabulary"] = len(learner.words())
    return figures | {"peak memory, MB": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024}


def in_own_process(work, *arguments):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()


def main():
    columns = []
    for size in SIZES.values():
        with tempfile.TemporaryDirectory() as folder:
            in_own_process(write, Path(folder) / "memory.db", size)
            columns.append(in_own_process(measure, Path(folder) / "memory.db"))
    header("median ms", *SIZES)
    for name in columns[0]:
        row(name, *(column[name] for column in columns))
    header("the authors' retraining, UMBC", "words", "median ms", "times a new object's")
    for method in ("paper", "thesis"):
        words, theirs = authors_retraining_ms(method)
        row(f"`{method}`", words, theirs, theirs / columns[0]["describe a new object, and ask"])


if __name__ == "__main__":
    main()
