"""The accuracy figures of the manual, on the public data. The tests hold each to a floor.

To add one, write a function from `Options` to named figures, and list it in `FIGURES`.
"""

import argparse
import csv
import math
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import fmean

import numpy as np

from grounded_lang_ros import Camera, GroundedLangError, Learner, View, find_objects
from grounded_lang_ros.cli.studies import whole
from grounded_lang_ros.evaluation import Variant, load_study
from grounded_lang_ros.evaluation.every_object import every_object
from grounded_lang_ros.evaluation.plugins import load_features
from grounded_lang_ros.sources.simulation import Thing, random_things, render

from .household import household
from .labelled_frames import files_in, frame_names, label_image, overlap_of_labels, read_frame, read_image
from .untaught import AskedInWords, untaught

LABELS = Path(__file__).with_name("labels")
UMBC_WORDS = LABELS / "umbc_words.csv"
UW_CAMERA = Camera(570.3, 570.3, 319.0, 239.0)
SHAPE_FOLDS = 10
FOUR_THINGS = (("yellow", "banana"), ("blue", "cube"), ("red", "carrot"), ("green", "triangle"))
# An object counts as found where its mask's F-measure reaches this.
FOUND_F = 0.75
BOX_TOLERANCE_M = 0.01


@dataclass(frozen=True)
class Options:
    data: Path
    method: str = "default"
    features: str = "builtin"
    language: str | None = None
    per_object: int | None = None
    open3d: bool = False
    prior: bool = False

    def learner(self):
        method, text = Variant(self.method).make()
        return Learner(method=method, text=text, features=load_features(self.features), prior=self.prior)


def words(options):
    """Mean F1 over words, on every view of the UMBC objects that were not taught."""
    study = load_study(
        options.data / "umbc", language=options.language, word_list=UMBC_WORDS, features=options.features
    )
    variant, figures = Variant(options.method), {}
    for corpus in study.corpora:
        asking = AskedInWords.of(study, corpus) if options.prior else study
        figures[corpus.name] = every_object(asking, corpus, variant, options.per_object).f1()
    return figures


def masks(options):
    """Mean Overlap F-measure of a frame's masks, and mean share of its objects that are found."""
    segment, figures = _open3d_labels if options.open3d else _our_labels, {}
    for folder in (options.data / "mosd", options.data / "osd_uncropped"):
        overlaps = [
            overlap_of_labels(segment(*read_frame(folder, name)), read_image(folder / f"{name}_label.png"))
            for name in frame_names(folder)
        ]
        figures[folder.name] = fmean(whole for whole, _ in overlaps)
        figures[f"{folder.name} found"] = fmean(np.mean(each >= FOUND_F) for _, each in overlaps)
    return figures


def _our_labels(color, depth, camera):
    return label_image(find_objects(color, depth, camera), depth.shape)


def _open3d_labels(color, depth, camera):
    from .open3d_masks import open3d_masks

    return open3d_masks(depth, camera)


def uw_views(data):
    """Return each object's views, by its folder."""
    views = {}
    for path in files_in(data / "uw", "*/*/*_1_[16]_depthcrop.png"):
        corner = path.with_name(path.name.replace("depthcrop.png", "loc.txt")).read_text().split(",")
        depth = read_image(path)
        view = View(None, depth, depth > 0, UW_CAMERA, tuple(int(number) - 1 for number in corner))
        views.setdefault(path.parent, []).append(view)
    return views


def shapes(options):
    """Share of the views of untaught UW objects for which the right class name is the likeliest, from depth alone."""
    views = uw_views(options.data)
    # "water_bottle" would be two words, and "bottle" is not what is asked.
    names = {folder: folder.parent.name.replace("_", "") for folder in views}
    choices, right = sorted(set(names.values())), []
    for fold in range(SHAPE_FOLDS):
        held_out = list(views)[fold::SHAPE_FOLDS]
        with options.learner() as learner:
            for folder in (folder for folder in views if folder not in held_out):
                _teach(learner, folder.name, views[folder], f"this is a {names[folder]}")
            right += [_likeliest(learner, view, choices) == names[f] for f in held_out for view in views[f]]
    return {"right": fmean(right)}


def _likeliest(learner, view, choices):
    return max(choices, key=lambda word: learner.ask(view, word).probability)


def lesson(options):
    """Share of right answers about other frames of `rooms`, after one sentence about each of nine objects."""

    @cache
    def objects_in(name):
        color, depth, camera = read_frame(options.data / "rooms", name)
        views = find_objects(color, depth, camera)
        return views, label_image(views, depth.shape)

    def pointed_at(row):
        views, labels = objects_in(row["frame"])
        return [None, *views][labels[int(row["y"]), int(row["x"])]]

    def is_right(row):
        view = pointed_at(row)
        if row["expect"] not in ("found", "nothing"):
            return view is not None and learner.ask(view, row["text"]).verdict == row["expect"]
        found = [match.view for match in learner.find(objects_in(row["frame"])[0], row["text"])]
        return not found if row["expect"] == "nothing" else bool(found) and found[0] is view

    with options.learner() as learner:
        for number, row in enumerate(label_rows("rooms_teach.csv")):
            # An object that was not found stays untaught, and its questions count as wrong.
            if (view := pointed_at(row)) is not None:
                _teach(learner, f"thing{number}", [view], row["text"])
        return {"right": fmean(map(is_right, label_rows("rooms_ask.csv")))}


def new_tables(options):
    """After four sentences, on 20 new simulated tables: untaught shapes left unnamed, and taught words right."""
    taught = [Thing(shape, color, 0.2 * at - 0.3) for at, (color, shape) in enumerate(FOUR_THINGS)]
    colors, shapes = zip(*FOUR_THINGS, strict=True)
    with options.learner() as learner:
        for thing, view in found_on(taught, seed=0):
            _teach(learner, thing.description, [view], f"this is {thing.description}")
        seen = [pair for seed in range(1, 21) for pair in found_on(random_things(seed, 6), seed)]
        called = [(thing, {label.word for label in learner.identify(view)}) for thing, view in seen]
    return {
        "other shapes unnamed": fmean(words.isdisjoint(shapes) for thing, words in called if thing.shape not in shapes),
        "other colours unnamed": fmean(
            words.isdisjoint(colors) for thing, words in called if thing.color not in colors
        ),
        "shapes": fmean(words & {*shapes} == {thing.shape} for thing, words in called if thing.shape in shapes),
        "colours": fmean(words & {*colors} == {thing.color} for thing, words in called if thing.color in colors),
    }


def found_on(things, seed):
    frame = render(things, seed)
    views = find_objects(frame.color, frame.depth, frame.camera)
    labels = label_image(views, frame.depth.shape)
    return [(thing, views[at - 1]) for number, thing in enumerate(things) if (at := labels[frame.pixel(number)[::-1]])]


def boxes(options):
    """Share of 120 simulated objects whose box has its centre and every side within 1 cm."""

    def fits(box, truth):
        side_error_m = np.abs(np.subtract(box.size_m, truth.size_m)).max()
        return max(math.dist(box.center_m, truth.center_m), side_error_m) < BOX_TOLERANCE_M

    right = []
    for seed in range(20):
        frame = render(random_things(seed, 6), seed)
        views = find_objects(frame.color, frame.depth, frame.camera)
        right += [any(fits(view.box, truth) for view in views) for truth in frame.boxes]
    return {"right": fmean(right)}


def label_rows(name):
    with (LABELS / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def _teach(learner, object_id, views, text):
    for view in views:
        learner.show(object_id, view)
    learner.tell(object_id, text)


FIGURES = {figure.__name__: figure for figure in (words, masks, shapes, lesson, household, untaught, new_tables, boxes)}


def main():
    listing = "\n".join(f"{name}: {figure.__doc__}" for name, figure in FIGURES.items())
    parser = argparse.ArgumentParser(
        "python -m benchmarks.accuracy", epilog=listing, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("figures", nargs="*", metavar="FIGURE", help="default: all, but untaught only with --prior")
    parser.add_argument("--method", default=Options.method, help="as for `grounded-lang evaluate`")
    parser.add_argument("--features", default=Options.features, help="the same")
    parser.add_argument("--prior", action="store_true", help="know common words before any teaching")
    parser.add_argument(
        "--language", choices=("en", "es", "hi"), help="for words (default: all three) and untaught (default: en)"
    )
    parser.add_argument("--per-object", type=whole(1), metavar="N", help="for words: teach N descriptions an object")
    parser.add_argument("--open3d", action="store_true", help="for masks: score Open3D's plane fit and DBSCAN instead")
    chosen = vars(parser.parse_args())
    names = chosen.pop("figures") or [name for name in FIGURES if chosen["prior"] or name != "untaught"]
    if unknown := [name for name in names if name not in FIGURES]:
        parser.error(f"there is no figure {unknown[0]!r}: choose from {', '.join(FIGURES)}")

    from .material import DATA

    try:
        for name in names:
            figures = FIGURES[name](Options(DATA, **chosen))
            print(f"{name}: " + ", ".join(f"{part} {value:.3f}" for part, value in figures.items()), flush=True)
    except (GroundedLangError, OSError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
