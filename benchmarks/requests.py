"""People's requests for one of 15 blocks, said from across the table.

    python -m benchmarks.requests [score | fit | time] [--folder DIR] [--misses]

`fit` prints the `SpaceConstants` under which the most requests find their block, and few matches are wrongly sure.
`time` times `Learner.find` with and without places, and the reading of short and long texts.
"""

import argparse
import copy
import csv
import dataclasses
from functools import cache, partial
from pathlib import Path

import numpy as np

from grounded_lang_ros import GroundedLangError, Learner, find_objects
from grounded_lang_ros.language import Intent, parse
from grounded_lang_ros.language.meaning import SIDES
from grounded_lang_ros.language.parsing.sentences import MAX_CHARACTERS
from grounded_lang_ros.learning.questions import find, requests_in
from grounded_lang_ros.learning.reference import Context, Resolver
from grounded_lang_ros.space import SpaceConstants

from .labelled_frames import label_image, read_frame
from .material import DATA
from .timing import header, milliseconds, row

STEPS = (0.5, 0.7, 1.4, 2.0)
ROUNDS = 3
TIMED = ("the green block", "the green block nearest to you", "the yellow block left of the green block nearest to you")
# A change must win this share of the requests, or it may only fit their noise.
LEAST_GAIN = 0.004


class Requests:
    def __init__(self, folder):
        self._folder = folder
        self._look = cache(self._look)
        self.rows = self._read("requests.csv")
        self.learner = Learner()
        for line in self._read("teach.csv"):
            views, number = self.pointed_at(line)
            self.learner.show(line["x"], views[number])
            self.learner.tell(line["x"], line["text"])
        self._trained = self.learner.trained()

    def results(self, constants):
        """Return for each request whether the best match is the block meant, and whether it was the only match."""
        results = []
        for line in self.rows:
            (views, meant), sentence = self.pointed_at(line), self._trained.read(line["text"])
            resolver = Resolver(self._trained, views, Context("en", speaker_at="opposite", constants=constants))
            try:
                acts = [act for act in requests_in(self._trained, sentence, line["text"]) if act.intent is Intent.FIND]
            except GroundedLangError:
                acts = []
            found = list(dict(match for act in acts for match in find(resolver, act).matches))
            results.append((found[:1] == [meant], len(found) == 1))
        return np.array(results).T

    def _read(self, name):
        with (self._folder / name).open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file))

    def _look(self, name):
        color, depth, camera = read_frame(self._folder, name)
        views = find_objects(color, depth, camera)
        return views, label_image(views, depth.shape)

    def pointed_at(self, line):
        views, labels = self._look(line["frame"])
        return views, labels[int(line["y"]), int(line["x"])] - 1


def merit(right, sure):
    """A sure match that is wrong costs three times what a right one earns, as the robot will fetch it."""
    return right.mean() + (sure * np.where(right, 0.25, -0.75)).mean()


def says_whose_side(sentence):
    """People mean either left by a plain "left". A fit to that would only blur all sides."""
    places = (place for act in sentence.acts for one in act.said.with_landmarks() for place in one.places)
    return all(place.viewer or place.name not in SIDES for place in places)


def fit(requests):
    requests = copy.copy(requests)
    requests.rows = [line for line in requests.rows if says_whose_side(parse(line["text"]))]
    best = SpaceConstants()
    best_merit = merit(*requests.results(best))
    for field in dataclasses.fields(best) * ROUNDS:
        for step in STEPS:
            tried = dataclasses.replace(best, **{field.name: float(f"{getattr(best, field.name) * step:.2g}")})
            if tried.rival_share < 1 and (gained := merit(*requests.results(tried))) > best_merit + LEAST_GAIN:
                best, best_merit = tried, gained
    return best


def print_times(requests):
    views = max((requests.pointed_at(line)[0] for line in requests.rows), key=len)
    header(f"`find` among {len(views)} views", "ms", "times the first")
    medians = [np.median(milliseconds(partial(requests.learner.find, views), [text] * 300)) for text in TIMED]
    for text, median in zip(TIMED, medians, strict=True):
        row(text, median, median / medians[0])

    header("characters read", "ms", "ms for each 1,000")
    said = " ".join(request["text"].rstrip(".") + "." for request in requests.rows)
    for length in (50, 500, MAX_CHARACTERS):
        median = np.median(milliseconds(parse, [said[start : start + length] for start in range(0, 20_000, 1000)]))
        row(length, median, median / length * 1000)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("job", choices=("score", "fit", "time"), nargs="?", default="score")
    parser.add_argument("--folder", type=Path, default=DATA / "blocks")
    parser.add_argument("--misses", action="store_true", help="list the requests that did not find their block")
    args = parser.parse_args()
    requests = Requests(args.folder)
    if args.job == "time":
        print_times(requests)
        return
    constants = fit(requests) if args.job == "fit" else SpaceConstants()
    right, sure = requests.results(constants)
    for request, is_right, is_sure in zip(requests.rows, right, sure, strict=True):
        if args.misses and not is_right:
            print("sure" if is_sure else "    ", request["listeners"], request["text"])
    print(constants, f"first {right.mean():.3f}; one match {sure.mean():.3f}, and then right {right[sure].mean():.3f}")


if __name__ == "__main__":
    main()
