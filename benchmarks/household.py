"""The `household` frames: scanned things, one view of each to teach, and others in new poses, rooms and lights."""

import csv
from functools import cache

import numpy as np

from grounded_lang_ros import find_objects

from .labelled_frames import files_in, label_image, read_frame, read_image

FOLDS = 4


def labelled_things(folder):
    """Yield each frame, and the things in it with their true masks."""
    things = {row["object"]: row for row in table_in(folder.parent, "things.csv")}
    rows = table_in(folder, "objects.csv")
    for name in dict.fromkeys(row["frame"] for row in rows):
        truth = read_image(folder / f"{name}_label.png")
        own = [(things[row["object"]], truth == int(row["label"])) for row in rows if row["frame"] == name]
        yield read_frame(folder, name), own


@cache
def household_views(folder):
    """Return each thing in each frame, with the found view that covers most of it, if that is a quarter or more."""
    seen = []
    for frame, things in labelled_things(folder):
        views = find_objects(*frame)
        labels = label_image(views, frame[1].shape)
        for thing, mask in things:
            shares = np.bincount(labels[mask], minlength=2)
            is_found = shares[1:].max() >= shares.sum() / 4
            seen.append((thing, views[shares[1:].argmax()] if is_found else None))
    return seen


def household(options):
    """F1 of each thing's own name, and of classes and colours on untaught things; share of strangers left unnamed."""
    lessons, seen = (household_views(options.data / "household" / part) for part in ("teach", "ask"))
    things = sorted((thing for thing, _ in lessons), key=lambda thing: (thing["class"], thing["object"]))

    def answers(taught, said, asked, words):
        """Return whether each word was affirmed of each view."""
        with options.learner() as learner:
            for thing, view in lessons:
                if thing in taught and view is not None:
                    learner.show(thing["object"], view)
                    learner.tell(thing["object"], " ".join(["this is a", *filter(None, map(thing.get, said))]))
            return [[says_yes(learner, view, word) for word in words] for _, view in asked]

    def pairs(taught, said, asked, column):
        words = sorted({thing[column] for thing in taught} - {""})
        asked = [(thing, view) for thing, view in asked if thing[column] in words]
        questions = [("is this {}?" if column == "colour" else "is this a {}?").format(word) for word in words]
        true = [[thing[column] == word for word in words] for thing, _ in asked]
        return list(zip(np.ravel(answers(taught, said, asked, questions)), np.ravel(true), strict=True))

    said, classes, colours, unnamed = ("colour", "class"), [], [], []
    for fold in range(FOLDS):
        taught = [thing for number, thing in enumerate(things) if number % FOLDS != fold]
        new = [(thing, view) for thing, view in seen if thing not in taught]
        classes += pairs(taught, said, new, "class")
        colours += pairs(taught, said, new, "colour")
        unknown = sorted({thing["class"] for thing in things})[fold::FOLDS]
        taught = [thing for thing in things if thing["class"] not in unknown]
        strangers = [(thing, view) for thing, view in seen if thing not in taught and view]
        questions = sorted({f"is this a {thing['class']}?" for thing in taught})
        unnamed += [not any(row) for row in answers(taught, said, strangers, questions)]
    names = pairs(things, ("name",), seen, "name")
    return {"names": f1(names), "classes": f1(classes), "colours": f1(colours), "strangers": np.mean(unnamed)}


def says_yes(learner, view, text, language="en"):
    """Nothing is affirmed of a thing that was not found."""
    return bool(view) and learner.ask(view, text, language).verdict == "yes"


def f1(pairs):
    """Each pair is whether a word was affirmed, and whether it is true."""
    yes, true = np.array(pairs, bool).T
    return 2 * (yes & true).sum() / (yes.sum() + true.sum())


def table_in(folder, name):
    with files_in(folder, name)[0].open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))
